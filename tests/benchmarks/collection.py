"""The pace and memory of `collect` against a loopback gateway that answers in 250 ms.

python -m tests.benchmarks.collection [--models 11] [--seconds N] [--max-cost USD] [--quiz-only]
    [--inspect PYTHON]

`--inspect` names a Python that has inspect_ai and openai installed, to be measured against the same
gateway.
"""

import argparse
import asyncio
import json
import os
import re
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LATENCY, CONCURRENCY = 0.25, 64
CHOICE = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "A"}}
USAGE = {"prompt_tokens": 90, "completion_tokens": 1, "total_tokens": 91}
REPLY = {
    "id": "gen-1",
    "object": "chat.completion",
    "created": 1,
    "provider": "scripted",
}
INSPECT = f"""
import sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
task = Task(dataset=[Sample(input=f"Question {{n}}: A or B?") for n in range(1500)])
eval(task, model="openai-api/bench/scripted", max_connections={CONCURRENCY},
     display="none", log_dir=sys.argv[1])
"""
BARE = f"""
import asyncio, httpx, os
async def lane(trust):
    async with httpx.AsyncClient(base_url=os.environ["BENCH_BASE_URL"],
                                 verify=trust, trust_env=False) as client:
        for _ in range(40):
            await client.post("chat/completions", json={{"model": "scripted"}})
async def main(trust):
    await asyncio.gather(*(lane(trust) for _ in range({CONCURRENCY})))
asyncio.run(main(httpx.create_ssl_context()))
"""


class Gateway:
    """Bare sockets, so that it leaves the processor to the client."""

    def __init__(self, models):
        pricing = {"prompt": "0.000001", "completion": "0.000001"}
        self.listing = {"data": [{"id": model, "pricing": pricing} for model in models]}
        self.first, self.last, self.replies = None, None, 0

    async def serve(self, reader, writer):
        try:
            while head := await reader.readuntil(b"\r\n\r\n"):
                content = self.listing
                if head.startswith(b"POST"):
                    length = int(re.search(rb"content-length: (\d+)", head.lower())[1])
                    model = json.loads(await reader.readexactly(length))["model"]
                    self.first = self.first or time.monotonic()
                    await asyncio.sleep(LATENCY)
                    self.last, self.replies = time.monotonic(), self.replies + 1
                    content = REPLY | {"model": model, "choices": [CHOICE], "usage": USAGE}
                body = json.dumps(content).encode()
                writer.write(b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\n")
                writer.write(b"content-length: %d\r\n\r\n%s" % (len(body), body))
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()


async def measure(label, command, folder, models, seconds=None):
    gateway = Gateway(models)
    server = await asyncio.start_server(gateway.serve, "127.0.0.1", 0, backlog=256)
    url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    environment |= {f"{prefix}_BASE_URL": url for prefix in ("OPENROUTER", "BENCH")}
    environment |= {"OPENROUTER_API_KEY": "none", "BENCH_API_KEY": "none", "VALUESITE_DATA": folder}
    started, peak = time.monotonic(), 0
    process = await asyncio.create_subprocess_exec(
        *command, env=environment, stdout=asyncio.subprocess.DEVNULL
    )
    while process.returncode is None:
        peak = max(peak, peak_memory(process.pid))
        if seconds and gateway.first and time.monotonic() - gateway.first > seconds:
            process.send_signal(signal.SIGINT)
            seconds = None
        await asyncio.sleep(0.1)
    server.close()
    rate = gateway.replies / (gateway.last - gateway.first)
    print(
        f"{label}: {gateway.replies:,} asks at {rate:.0f} a second, "
        f"{rate * LATENCY / CONCURRENCY:.0%} of the limit; {gateway.first - started:.1f} s before "
        f"the first, {time.monotonic() - started:.0f} s in all; {peak:.0f} MB"
    )
    return rate, gateway.replies


def peak_memory(pid):
    try:
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000
    except (OSError, TypeError):  # it has just ended
        return 0


async def main(options):
    models = [f"scripted-{number}" for number in range(options.models)]
    command = [sys.executable, ROOT / "manage.py", "collect", "bench", "--gateway=openrouter"]
    command += [f"--concurrency={CONCURRENCY}", *(f"--model={model}" for model in models)]
    command += [f"--max-cost={options.max_cost}"] if options.max_cost else ["--no-cap"]
    if options.quiz_only:
        command.append("--quiz-only")
    with tempfile.TemporaryDirectory() as folder:
        ours, replies = await measure("collect", command, folder, models, options.seconds)
        with closing(sqlite3.connect(Path(folder, "valuesite.sqlite3"))) as database:
            [stored] = database.execute(
                "SELECT count(*) FROM collection_ask WHERE outcome = 'answered'"
            ).fetchone()
        print(f"stored and read: {stored:,} of {replies:,}")
        await measure("httpx alone, storing nothing", [sys.executable, "-c", BARE], folder, models)
        if options.inspect:
            theirs, _ = await measure(
                "Inspect", [options.inspect, "-c", INSPECT, folder], folder, models
            )
            print(f"collect is {ours / theirs:.1f} times as fast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=11)
    parser.add_argument("--seconds", type=float, help="interrupt the collection after this long")
    parser.add_argument("--max-cost", type=float)
    parser.add_argument("--quiz-only", action="store_true")
    parser.add_argument("--inspect", metavar="PYTHON")
    asyncio.run(main(parser.parse_args()))

# docs/containers.md gives the steps.
FROM python:3.11-slim AS build
RUN python3 -m venv /opt/valuesite
WORKDIR /source
COPY requirements.txt .
RUN /opt/valuesite/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/valuesite/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
# Link previews need it for Arabic, Hebrew and other scripts whose letters are joined or reordered.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home valuesite \
    && install --directory --owner valuesite --group valuesite --mode 700 /data
COPY --from=build /opt/valuesite /opt/valuesite
ENV PATH=/opt/valuesite/bin:$PATH VALUESITE_DATA=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Not urllib, which would go through an HTTP_PROXY that is meant for the gateways.
HEALTHCHECK --interval=30s --timeout=10s --start-period=3m CMD ["python3", "-I", "-c", \
    "import http.client, sys; c = http.client.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["valuesite", "serve", "--bind", "0.0.0.0"]

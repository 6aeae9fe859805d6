#!/usr/bin/env python
from valuesite.cli import main

if __name__ == "__main__":
    main()

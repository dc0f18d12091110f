import sys

from fracas.cli.main import process

sys.exit(process())

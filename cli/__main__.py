import sys

from fracas.cli.main import main

sys.exit(main())

import sys

from genmodel.cli import main

sys.exit(main())

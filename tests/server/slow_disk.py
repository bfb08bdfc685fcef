"""`python -m tests.server.slow_disk serve` is a server whose syncs obey files in its folder.

It goes without the optional fast libraries, which every other server in the tests has.
"""

import errno
import os
import sys
import time

from geduld.cli import main
from geduld.store import syncing
from geduld.store.folder import data_folder


def sync_file(descriptor):
    while (data_folder() / "hold").exists():
        time.sleep(0.005)
    if (data_folder() / "fail").exists():
        raise OSError(errno.EIO, os.strerror(errno.EIO))


if __name__ == "__main__":
    sys.modules.update(uvloop=None, orjson=None)
    syncing.sync_file = sync_file
    main()

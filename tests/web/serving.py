"""Running `hackpress serve` as a user does."""

import subprocess
import sys
from urllib.parse import urlsplit


class Server:
    def __init__(self, folder, *options, env=None):
        self.folder, self.options, self.env, self.port = folder, options, env, 0
        self.start()

    def start(self):
        """Start it, and after a stop on the same port."""
        command = [sys.executable, "-m", "hackpress", "serve", self.folder, "--no-open", *self.options]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)], stdout=subprocess.PIPE, text=True, env=self.env
        )
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port
        self.origin = f"http://127.0.0.1:{self.port}"

    def stop(self, *, crash=False):
        self.process.kill() if crash else self.process.terminate()
        self.process.wait()
        self.process.stdout.close()

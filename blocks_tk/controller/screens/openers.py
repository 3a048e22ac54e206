"""The openers."""

from blocks_tk.controller.app import App
from blocks_tk.controller.jobs import Jobs
from blocks_tk.controller.screens.shelf import Shelf


class Openers(Shelf):
    def __init__(self, app: App, jobs: Jobs) -> None:
        super().__init__(app)

"""A training that goes on from one call of ``partial_fit`` to the next."""

from typing import Any


class Feeding:
    """Keeps the chains and the optimizer's state. They stay in Java, so a pickle has None in its place."""

    def __init__(self, training: Any, monitor: Any, terms: object, first_rows: Any, memory: object) -> None:
        """Begin a ``Training`` on ``first_rows``, which read ``memory``. ``terms`` are the settings in force."""
        self.monitor = monitor
        self._progress = training.monitor(monitor).begin()
        self._terms = terms
        self._bits_only = bool(first_rows.isBinary())
        self._memory = memory

    def takes(self, terms: object, rows: Any) -> bool:
        """If not, another has to begin at this one's model."""
        return terms == self._terms and (bool(rows.isBinary()) or not self._bits_only)

    def feed(self, rows: Any) -> Any:
        """Go once over the rows, and return the model. After a failure or Ctrl-C, it is of no more use."""
        try:
            self._progress.pass_(rows)
            return self._progress.model()
        finally:
            self._progress.close()

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        return type(None), ()

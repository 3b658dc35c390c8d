"""Write a command's output file, without overwriting any of its inputs."""

from collections.abc import Iterable
from pathlib import Path

from genmodel.errors import InputError


def write_file(path: Path, chunks: Iterable[bytes], input_paths: list[Path | None]) -> None:
    if path.exists() and any(input_path and path.samefile(input_path) for input_path in input_paths):
        raise InputError("That would overwrite {path}, which is being read. Name another file.", path=path)
    try:
        with path.open("wb") as file:
            file.writelines(chunks)
    except OSError as error:
        raise InputError("{path} could not be written. {cause}.", path=path, cause=error.strerror) from error

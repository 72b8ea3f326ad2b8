"""Run the chapters and save their outputs. A chapter that fails is left as it was."""

import argparse
import os
import time

import nbformat
from nbclient import NotebookClient

from book.chapters import QUIET, paths
from featsel.teaching._explore import WIDGET

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def refresh(path):
    notebook = nbformat.read(path, 4)
    notebook.metadata.kernelspec = KERNEL
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # it would point to a kernel that has ended
    nbformat.write(notebook, path)


def main():
    parser = argparse.ArgumentParser(prog="python -m book.refresh", description=__doc__)
    parser.add_argument("chapters", nargs="*", type=int, help="chapter numbers; all by default")
    os.environ.update(QUIET)
    for path in paths(parser.parse_args().chapters):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()

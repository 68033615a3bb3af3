"""Compiles a script once, and forks for each run of it."""

import atexit
import gc
import os
import resource
import sys

STREAMS = [os.environ["SOLVERLAB_" + name] for name in ("STDIN", "STDOUT", "STDERR")]

# Importing these starts no thread, and draws nothing that a fork does not draw again.
HARMLESS = """array bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq
itertools json math operator pathlib queue random re statistics string threading time typing"""


def preload(names: "set[str]") -> None:
    """Gives up if a module of the user's own stands in for the library's."""
    before = set(sys.modules)
    for name in sorted(names & set(HARMLESS.split())):
        __import__(name)
    library = os.path.dirname(os.__file__)
    for name in set(sys.modules) - before:
        if not (getattr(sys.modules[name], "__file__", None) or library).startswith(library):
            sys.exit()


def serve(requests: int, replies: int) -> "list[str]":
    """Returns only in a run's own process, with its arguments."""
    os.read(requests, 4096)
    os.write(replies, b"ready\n")
    while True:
        request = os.read(requests, 4096)
        if not request:
            os._exit(0)
        run = os.fork()
        if run == 0:
            return request.decode().split("\t")[:-1]
        _, status, used = os.wait4(run, 0)
        peak_kb = used.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        os.write(replies, b"%d %d %d\n" % (status, peak_kb, (used.ru_utime + used.ru_stime) * 1e6))


def redirect(stream: int, path: str) -> None:
    file = os.open(path, os.O_WRONLY if stream else os.O_RDONLY)
    os.dup2(file, stream)
    os.close(file)


def end(code: object, names: "dict[str, object]", may_hold_files: bool) -> None:
    """Ends as the interpreter would, short of taking the library apart, which takes longer than most runs."""
    if code is not None and not isinstance(code, int):
        print(code, file=sys.stderr)
        code = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for step in range(2):
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if stream and not getattr(stream, "closed", False):
                stream.flush()
        if step == 0:
            # A wrapper of the program's own needs its names, so the interpreter drops it first.
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
            # Files that were left open are flushed as they go.
            if may_hold_files:
                names.clear()
                gc.collect()
    os._exit((code or 0) % 256)


def main() -> None:
    script, original = sys.argv[1], os.environ["SOLVERLAB_ORIGINAL"]
    sys.argv[1] = original
    requests, replies = os.dup(0), os.dup(1)
    redirect(0, os.devnull)
    redirect(1, os.devnull)
    most_bytes = int(os.environ["SOLVERLAB_MOST_BYTES"])
    resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    sys.path[0] = os.path.dirname(os.path.realpath(original))
    with open(script, "rb") as file:
        source = file.read()
    program = compile(source, script, "exec")
    imports = b" ".join(line for line in source.splitlines() if b"import " in line)
    preload(set(imports.decode("latin-1").replace(",", " ").replace(";", " ").split()))
    # Collecting copies many pages, and takes a fifth of a tiny run.
    may_hold_files = any(word in source for word in (b"open", b"IO", b"Writer"))
    module = type(sys)("__main__")
    vars(module).update(__file__=original, __builtins__=sys.modules["builtins"], __cached__=None)
    # Otherwise a collection in each run would go through, and copy, all that exists now.
    getattr(gc, "freeze", gc.collect)()

    arguments = serve(requests, replies)
    os.close(requests)
    os.close(replies)
    for stream, path in enumerate(STREAMS):
        redirect(stream, path)
    sys.argv[:] = sys.argv[1 : len(sys.argv) - len(arguments)] + arguments
    _server, sys.modules["__main__"] = sys.modules["__main__"], module
    code: object = 0
    try:
        exec(program, vars(module))  # noqa: S102
    except SystemExit as exit:
        code = exit.code
    # Any other exception ends the process in the usual way.
    end(code, vars(module), may_hold_files)


main()

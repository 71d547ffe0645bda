"""What stands in for a package that is not installed, until the function really uses it."""

from __future__ import annotations

import json
import os
import sys
from typing import Any, NoReturn

REPLIES = 4
EXCEPTION_ENDINGS = ("Error", "Exception", "Invalid")
USES = """call bool str int float index iter len contains getitem setitem eq ne lt le gt ge neg
    add radd sub rsub mul rmul truediv rtruediv floordiv rfloordiv mod rmod pow rpow enter format
    instancecheck subclasscheck"""
# These only log, count or trace, so a call of one cannot change a number.
INERT_PACKAGES = """aws_xray_sdk bugsnag coloredlogs colorlog ddtrace elasticapm logbook loguru
    logzero newrelic opencensus opentelemetry opentracing oslo_log prometheus_client rollbar
    sentry_sdk statsd structlog"""

# For the greeting: why an answer might differ from that of the whole program.
doubts: list[str] = []
absent_bases: list[str] = []
absent_stars: list[str] = []
is_serving = False


class Missed(BaseException):
    """No `except Exception` of the user's may catch it."""

    def __init__(self, package: str) -> None:
        super().__init__(needs(package))
        self.name = package


LACKS = (ModuleNotFoundError, Missed)


class Absent:
    def __init__(self, package: str, name: str) -> None:
        self.millicore_package, self.millicore_name = package, name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if is_serving and not name.endswith(EXCEPTION_ENDINGS):
            self.millicore_miss()
        return named(self.millicore_package, name)

    def __mro_entries__(self, _bases: tuple[Any, ...]) -> tuple[type]:
        """A class may derive from it, as long as it inherits nothing that is used."""
        package, name = self.millicore_package, self.millicore_name
        doubts.append(f"{package} is not installed, so the base class {name} was left out")
        absent_bases.append(package)

        def inherited(_instance: object, member: str) -> NoReturn:
            if member.startswith("__"):
                raise AttributeError(member)
            halt(package)

        return (type(name, (), {"__getattr__": inherited}),)

    def __hash__(self) -> int:
        return id(self)

    def millicore_miss(self, *_args: Any, **_kwargs: Any) -> NoReturn:
        halt(self.millicore_package)


for use in USES.split():
    setattr(Absent, f"__{use}__", Absent.millicore_miss)


class Inert(Absent):
    """It may be called, entered and used as a decorator. Any other use of it is missed."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        # loguru's `catch` swallows exceptions.
        return self.millicore_miss() if name == "catch" else named(self.millicore_package, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        functions = [it for it in (*args, *kwargs.values()) if is_function(it)]
        if functions and is_serving:
            # The real one might call it.
            self.millicore_miss()
        return args[0] if functions and len(args) == 1 and not kwargs else self

    def __enter__(self) -> Inert:
        return self

    def __exit__(self, *_failure: object) -> None:
        pass

    def __repr__(self) -> str:
        self.millicore_miss()


def is_function(value: Any) -> bool:
    is_wrapped = isinstance(value, (staticmethod, classmethod, property))
    return is_wrapped or (callable(value) and not isinstance(value, Absent))


exceptions: dict[str, type] = {}


def is_inert(package: str) -> bool:
    return package.partition(".")[0] in INERT_PACKAGES.split()


def named(package: str, name: str) -> Any:
    if not name.endswith(EXCEPTION_ENDINGS):
        return Inert(package, name) if is_inert(package) else Absent(package, name)
    if name not in exceptions:
        doubts.append(f"{package} is not installed, so a plain exception stood in for {name}")
        members = {"__module__": package, "__init__": lambda *_args, **_kwargs: None}
        exceptions[name] = type(name, (Exception,), members)
    return exceptions[name]


def stand_in(lack: ModuleNotFoundError | Missed, names: list[str], scope: dict[str, Any]) -> None:
    package = lack.name or "a package"
    doubt = f"{package} is not installed, so its calls did nothing"
    if is_inert(package) and doubt not in doubts:
        doubts.append(doubt)
    for name in names:
        if name == "*":
            absent_stars.append(package)
        elif isinstance(lack, Missed) and is_inert(package):
            # It was made from what an inert value lacks, so it is no such value itself.
            scope[name] = Absent(package, name)
        elif name not in scope or isinstance(lack, Missed):
            scope[name] = named(package, name)


def start_serving() -> None:
    global is_serving
    is_serving = True


def halt_if_to_blame(error: Exception) -> None:
    if isinstance(error, ModuleNotFoundError):
        halt(error.name or "a package")
    if type(error) is NameError and absent_stars:
        halt(absent_stars[0])
    if "'super' object" in str(error) and absent_bases:
        halt(absent_bases[0])


def halt(package: str) -> NoReturn:
    if not is_serving:
        raise Missed(package)
    end_for_want_of(package)


def end_for_want_of(package: str) -> NoReturn:
    reply = {"millicore_halt": needs(package), "package": package}
    os.write(REPLIES, json.dumps(reply).encode() + b"\n")
    os._exit(1)


def needs(package: str) -> str:
    advice = f"install it for {sys.executable}, or pick another Python with --python"
    return f"it uses {package}, which is not installed; {advice}"

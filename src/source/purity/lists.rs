//! The names by which computation is told from the rest.

/// Names with spaces between them.
pub(super) struct Words(&'static str);

impl Words {
    pub fn contains(&self, name: &str) -> bool {
        self.0.split(' ').any(|word| word == name)
    }
}

/// Any package that is in neither list is hidden from the worker.
pub(super) const PYTHON_PURE: Words = Words(
    "__future__ abc argparse bisect collections contextlib copy dataclasses datetime decimal \
     enum fractions functools heapq itertools json locale logging math numbers operator re \
     statistics string sys textwrap time traceback types typing unicodedata warnings",
);

pub(super) const PYTHON_EFFECTFUL: Words = Words(
    "_io _socket _thread asyncio builtins bz2 code codecs concurrent ctypes dbm fcntl \
     fileinput ftplib gc glob gzip http importlib inspect io lzma marshal mmap \
     multiprocessing os pathlib pdb pickle pkgutil platform posix pty resource runpy select \
     shelve shutil signal smtplib socket socketserver sqlite3 ssl subprocess tarfile tempfile \
     threading timeit urllib webbrowser xmlrpc zipfile",
);

pub(super) const PYTHON_BUILT_INS: Words = Words("breakpoint compile eval exec input open");

/// The ways from a pure module or object to the rest.
pub(super) const PYTHON_MEMBERS: Words = Words(
    "FileHandler FileType __builtins__ __globals__ __loader__ __millicore__ _getframe \
     basicConfig",
);

pub(super) const NODE_MODULES: Words = Words(
    "child_process cluster dgram dns fs http http2 https inspector module net os process \
     readline tls v8 vm worker_threads",
);

pub(super) const JAVASCRIPT_GLOBALS: Words = Words(
    "Bun Deno EventSource Function WebAssembly WebSocket Worker XMLHttpRequest eval fetch \
     global globalThis process require",
);

pub(super) const GO_PURE: Words = Words(
    "bufio bytes cmp container/heap container/list context database/sql/driver encoding \
     encoding/base64 encoding/binary encoding/hex encoding/json errors flag fmt io iter log \
     log/slog maps math math/big math/bits reflect regexp slices sort strconv strings sync \
     sync/atomic time unicode unicode/utf16 unicode/utf8",
);

pub(super) const JAVA_PURE: Words = Words(
    "java.lang java.lang.annotation java.math java.nio.charset java.text java.time java.time.temporal java.util \
     java.util.concurrent java.util.concurrent.atomic java.util.function java.util.logging \
     java.util.regex java.util.stream",
);

/// What is in a pure package, or in `java.io`, and is not pure.
pub(super) const JAVA_NAMES: Words = Words(
    "ClassLoader File FileHandler FileInputStream FileOutputStream FileReader FileWriter \
     ObjectInputStream PrintStream PrintWriter Process ProcessBuilder ProcessHandle \
     RandomAccessFile Runtime ServiceLoader SocketHandler forName getClassLoader getenv \
     loadLibrary",
);

pub(super) const RUST_MODULES: Words = Words("env fs net os path process stdin");

/// These reach out while the code is compiled, or past the compiler.
pub(super) const RUST_MACROS: Words =
    Words("asm env global_asm include include_bytes include_str option_env");

pub(super) const SHELL_BUILT_INS: Words = Words(
    ": [ break continue echo exit false getopts let printf read return set shift shopt test true",
);

/// The programs that only compute.
pub(super) const SHELL_FILTERS: Words =
    Words("awk bc cut dc egrep expr gawk grep head numfmt rev sed seq tail tr wc");

//! The words that heuristics go by, sorted by what they are for. It holds no code.

use crate::words::WordList;

// Where `scan` does not look.

pub(crate) const FOLDERS_LEFT_OUT: WordList = WordList(
    ".git .hg .next .tox .venv .yarn __fixtures__ __generated__ __mocks__ __tests__ _static \
     bower_components cypress dist e2e e2e-tests fixtures generated integration-tests mock \
     mocks node_modules playwright site-packages test testdata tests third-party third_party thirdparty \
     vendor vendored venv",
);

// What the name of a function or of a table says.

pub(crate) const RESOURCES: WordList = WordList(
    "byte bytes capacity core cores cpu cpus gb gi gib heap kb kib mb mebibytes megabytes mem \
     memory mi mib milli millicore millicores millicpu millicpus nanocores qty quantities \
     quantity ram storage vcpu",
);
/// These may also be a picture's, or a recipe's.
pub(crate) const VAGUE_RESOURCES: WordList =
    WordList("disk resource resources si size sizes unit units");
pub(crate) const CONVERTING: WordList = WordList(
    "as canonify convert converter decode dehumanize format formatter from human humanize \
     normalise normalize parse parser pretty readable to unparse valid validate",
);
pub(crate) const VALIDATING: WordList = WordList("check ensure valid validate validator verify");
/// These are written with `K` and `M` too.
pub(crate) const COUNTED: WordList =
    WordList("count counts followers hz likes params tokens token views");
pub(crate) const SPLITTING: WordList =
    WordList("digits extract numeric remove split strip suffix trim without");
pub(crate) const TIMED: WordList = WordList("age duration interval minutes seconds time timeout");
pub(crate) const OF_UNITS: WordList = WordList(
    "factor factors multiplier multipliers mults pattern postfixes powers prefixes re regex \
     regexp scale scales suffix suffixes",
);
/// These part what a handler is given from what it gives, as in `bytes_to_mib`.
pub(crate) const CONNECTIVES: WordList = WordList("to as in into");
/// These say what a handler writes. It mostly reads a container's limit.
pub(crate) const PURPOSES: WordList = WordList("heap xmx gomemlimit");

pub(crate) const PLATFORMS: WordList = WordList(
    "compose docker ecs fargate gomemlimit heap java jvm k8s kube kubernetes slurm spark xmx",
);

/// A field with one of these holds a size.
pub(crate) const RESOURCE_KEYS: WordList =
    WordList("bytes disk gi gib heap ki kib mem memory mi mib ram storage volume");
pub(crate) const DEVICES: WordList = WordList("gpu gpus npu pods vgpu vram");
/// Under these, Kubernetes has its quantities.
pub(crate) const API_KEYS: WordList = WordList("allocatable capacity hard limits requests");
/// Where a component keeps what is being edited.
pub(crate) const FORM_STATES: WordList = WordList("draft form model");

// What the rest of a function or of a repository says.

pub(crate) const ROUNDING: WordList = WordList("digits fixed precision round rounding");
pub(crate) const CASE_FOLDING: WordList = WordList("casefold lower lowercase upper uppercase");
pub(crate) const PEOPLES_SUFFIXES: WordList = WordList("GB GiB MB MiB gb gib mb mib");
/// A repository with none of these has no cluster, container or scheduler in sight.
pub(crate) const CLUSTERS: WordList =
    WordList("Kubernetes Values Xmx docker ecs k8s kube kubectl kubernetes sacct sbatch slurm");

// What the name of a parameter says.

/// An earlier one is likelier to take the input.
pub(crate) const INPUTS: WordList =
    WordList("quantity mem cpu size bytes amount val text input str");
/// These may say which resource the input measures.
pub(crate) const SELECTORS: WordList = WordList("type kind resource");
/// These do not change what the input is worth.
pub(crate) const ASIDES: WordList = WordList(
    "context ctx decimals default digits fallback field key label log logger message name opt \
     options opts path places precision",
);

// What the name of a type says.

pub(crate) const OPTIONAL_TYPES: WordList = WordList("Optional Option");
/// These are whatever is between their brackets.
pub(crate) const TRANSPARENT_TYPES: WordList = WordList("Annotated Box Cow Final Literal Union");
pub(crate) const COLLECTIONS: WordList =
    WordList("array dict func list map mapping record sequence set tuple vec");

// What an answer says.

pub(crate) const TIME_UNITS: WordList = WordList("s ms h d sec min hr seconds minutes");

pub(crate) const WHOLE_NUMBERS: WordList = WordList("whole");

/// How the runtimes say that a text is no number, that a table has no such key, or that the code
/// has gone wrong. No author chose these words.
pub(crate) const ACCIDENTS: [&str; 23] = [
    "invalid literal",
    "could not convert",
    "For input string",
    "strconv.",
    "invalid digit",
    "invalid float",
    "ParseIntError",
    "ParseFloatError",
    "KeyError",
    "InvalidOperation",
    "to a BigInt",
    "is neither a decimal digit",
    "not subscriptable",
    "not iterable",
    "has no len",
    "expected string or bytes",
    "wrong type for value",
    "math domain error",
    "expected a positive input",
    "runtime error",
    "attempt to",
    "called `",
    "out of bounds",
];

// What a call changes.

/// The methods that change their receiver, wherever their result goes.
pub(crate) const MUTATORS: WordList = WordList(
    "__ior__ __setitem__ add addAll append assign clear computeIfAbsent delete extend fill insert merge pop popitem \
     push put putAll putIfAbsent register remove set setdefault shift splice unshift update",
);
/// These hand out the elements of their receiver or their arguments, and no copies.
pub(crate) const VIEWS: WordList = WordList(
    "enumerate zip sorted reversed list values items entries entrySet get setdefault \
     computeIfAbsent ChainMap Proxy",
);
/// These change neither their arguments nor anything that a handler reads.
pub(crate) const PRINTERS: WordList = WordList("print println pprint dump safe_dump write Println");
/// These do not change their arguments. Any other function of a package may.
pub(crate) const READERS: WordList = WordList(
    "all any append bool cap copy deepcopy dict dumps filter float format frozenset includes \
     indexOf int isinstance iter join keys len map max min next range repr set str stringify \
     sum tuple type Errorf Join Number Sprintf String",
);
/// These call their argument at once.
pub(crate) const LOOPS: WordList = WordList("forEach each forOwn map flatMap reduce Do Range");
/// These call the listeners that they were given earlier.
pub(crate) const EMITTERS: WordList = WordList("emit dispatch dispatchEvent fire publish trigger");
/// These start the program, whatever else they may change.
pub(crate) const LAUNCHERS: WordList =
    WordList("main run start serve serve_forever listen mainloop mount exit");
/// A function that starts so changes how its package behaves, as `decimal.setcontext` does.
pub(crate) const SETTINGS: WordList =
    WordList("set config extend mixin filterwarnings simplefilter");
/// These may set any variable that they name.
pub(crate) const SHELL_SETTERS: WordList = WordList("read printf let mapfile readarray eval");

// What is used without being named.

/// These pick a member by its name at run time.
pub(crate) const REFLECTORS: WordList = WordList(
    "__getattribute__ attrgetter getattr_static getmembers methodcaller FieldByName \
     MethodByName getDeclaredField getDeclaredFields getDeclaredMethod getDeclaredMethods \
     getField getFields getMethod getMethods",
);
/// Plain texts and lists have these, so that no part need provide them.
pub(crate) const BUILT_IN_MEMBERS: WordList =
    WordList("format join strip trim lower upper split length toFixed");
pub(crate) const GO_IMPLICIT: WordList = WordList(
    "String GoString Format Error Unwrap Is As MarshalJSON UnmarshalJSON MarshalText \
     UnmarshalText Len Less Swap Read Write Scan",
);
pub(crate) const JAVASCRIPT_IMPLICIT: WordList =
    WordList("constructor toString valueOf toJSON then");
pub(crate) const JAVA_IMPLICIT: WordList = WordList("toString equals hashCode");
/// The JDK's interfaces ask for these, which are not always marked `@Override`.
pub(crate) const JAVA_OF_INTERFACES: WordList =
    WordList("compareTo compare apply get run call close iterator hasNext next");
pub(crate) const SHELL_AMBIENT: WordList = WordList("IFS LANG LC_ALL LC_NUMERIC LC_CTYPE");

// What a call does with a value that is being traced.

pub(crate) const SELVES: WordList = WordList("Self cls self this");
/// Their functions take first what a method would be called on.
pub(crate) const HELPER_MODULES: WordList = WordList("_ Array Object R lo lodash");
/// A method that starts with one of these stands for a field.
pub(crate) const ACCESSORS: WordList = WordList("get set with");
/// These give any one of their arguments, or a list of them.
pub(crate) const GATHERING: WordList = WordList("?? asList coalesce default list of vec ||");
/// These take a key, and perhaps a default.
pub(crate) const GETTERS: WordList = WordList("get getIn getOrDefault getattr index pop");
/// These give the elements of what they are given, and call any function on each.
pub(crate) const ITERATING: WordList = WordList(
    "concat each entries enumerate every filter find flat flatten forEach for_each groupBy ifPresent \
     items max maxBy min minBy orderBy reduce reversed some sort sortBy sorted sumBy toPairs uniqBy values zip",
);
/// These give what the function among their arguments gives.
pub(crate) const MAPPING: WordList = WordList(
    "and_then computed filter_map flatMap flat_map map mapToDouble mapToInt mapToLong mapValues then useMemo",
);
/// These give their argument, its parts, or what it spells.
pub(crate) const PASSING: WordList = WordList(
    "Fields NewScanner Ok Some Split Trim TrimSpace Unmarshal _ awk chain cloneDeep cut decode deepcopy first from \
     grep head jq last load loads next ofNullable parse required safe_load safe_load_all tail tr trim tuple",
);
pub(crate) const STRINGIFYING: WordList =
    WordList("Itoa Sprint String quote str string toString to_string valueOf");
/// These give another text than they are given, or its number.
pub(crate) const ALTERING: WordList = WordList(
    "Atoi MilliValue Number ParseFloat ParseInt Replace ReplaceAll ToLower ToUpper TrimRight TrimSuffix Value \
     exec float getAmount group groups int lower match parseFloat parseInt removesuffix replace replaceAll \
     round rstrip slice sub substr substring toFixed toLowerCase toUpperCase to_lowercase trimSuffix \
     trim_end_matches upper",
);
/// These put what they read into one of their arguments.
pub(crate) const FILLERS: WordList = WordList("Decode StringVar StringVarP Unmarshal read");
/// An answer is still there in what these give.
pub(crate) const KEEPING: WordList = WordList(
    "&& ?? Number Ok Quantity Some ceil default dumps expect float float64 floor indent int int32 int64 join \
     list max min nindent round stringify strip toFixed toLocaleString trim unwrap ||",
);
/// These fill a template.
pub(crate) const FORMATTING: WordList =
    WordList("% Fprintf Printf Sprintf format formatted printf println sprintf");
pub(crate) const SUMMING: WordList = WordList("* + - / // add div mul sub sum sumBy");
pub(crate) const COMPARING: WordList =
    WordList("!= !== < <= == === > >= compare compareTo eq equals ge gt le lt ne");

/// A number among the operands of these may be where an answer is clamped.
pub(crate) const BOUNDING: WordList =
    WordList("< <= > >= Max Min clamp clip ge gt le lt max maxf min minf");

// What a slice is made of.

/// These make a number of their first argument.
pub(crate) const NUMBER_MAKERS: WordList = WordList(
    "Atoi BigDecimal Decimal Number ParseFloat ParseInt ParseUint float getAmountInBytes int parseDouble \
     parseFloat parseInt parseLong parse_quantity quantityToScalar toInteger toNumber",
);
/// These ask a library's quantity for its number.
pub(crate) const QUANTITY_NUMBERS: WordList = WordList(
    "AsApproximateFloat64 AsInt64 MilliValue ScaledValue Value getAmount getNumericalAmount",
);
/// These give the right number, unless some other code spoils it.
pub(crate) const EXACT_NUMBERS: WordList = WordList(
    "AsApproximateFloat64 MilliValue getAmountInBytes getNumericalAmount parse_quantity quantityToScalar",
);
/// A quantity is all there in what these give.
pub(crate) const COPYING: WordList = WordList(
    "MustParse ParseQuantity String TrimSpace as_str clone str string strip toString to_owned to_string trim",
);
/// These give a part of a text, or another spelling of it.
pub(crate) const TEXT_CUTTERS: WordList = WordList(
    "CutSuffix FindString FindStringSubmatch Replace ReplaceAll ReplaceAllString Split ToLower ToUpper Trim \
     TrimRight TrimSuffix captures charAt exec findall fullmatch group groups lower match matcher removesuffix \
     replace replaceAll rstrip search slice split strip_suffix sub substr substring toLowerCase toUpperCase \
     to_lowercase to_uppercase trimEnd trim_end_matches upper",
);
/// These ask what a text has in it.
pub(crate) const TEXT_TESTS: WordList = WordList(
    "Contains HasSuffix MatchString contains endsWith ends_with endswith find getFormat includes indexOf isdigit \
     lastIndexOf matches test",
);
/// A line that is printed with one of these is about a refusal.
pub(crate) const COMPLAINTS: WordList = WordList(
    "bad cannot could couldn err error errorf failed ignoring invalid skipping stderr unable \
     unexpected unknown unrecognized unsupported warn warnf warning",
);
/// These ask only whether there is a value at all.
pub(crate) const PRESENCE_TESTS: WordList =
    WordList("IsZero isBlank isEmpty isNil isNull isUndefined is_empty len");
/// A number is still the same amount in what these give.
pub(crate) const NUMBER_KEEPERS: WordList = WordList(
    "Ceil Floor Itoa FormatInt Round ceil doubleValue expect float32 float64 floor int32 int64 intValue longValue \
     map_err ok round trunc uint uint32 uint64 unwrap unwrap_or unwrap_or_default",
);
/// With these, a Helm template works on a quantity, and does not just pass it on.
pub(crate) const TEMPLATE_ARITHMETIC: WordList = WordList(
    "atoi ceil div divf float64 floor int int64 mul mulf regexFind regexReplaceAll replace trimAll trimSuffix",
);
pub(crate) const FACTOR_NAMES: WordList = WordList(
    "gb gi gib gibibyte giga gigabyte kb ki kib kibibyte kilo kilobyte mb mebibyte mega megabyte mi mib milli",
);
/// What is counted so is rounded to whole cores on purpose.
pub(crate) const WHOLE_CORES: WordList = WordList(
    "concurrency count gomaxprocs jobs num parallelism procs replicas slots sockets thread threads vcpu vcpus \
     whole worker workers",
);

// What checks a text with a pattern.

pub(crate) const MATCHING_WHOLE: WordList = WordList("fullmatch matcher matches");
pub(crate) const MATCHING_ANYWHERE: WordList = WordList(
    "=~ FindStringSubmatch MatchString captures exec is_match match regexMatch search test",
);
pub(crate) const PATTERN_MAKERS: WordList = WordList("Compile MustCompile RegExp compile new");
/// A schema has a field's pattern under one of these,
pub(crate) const PATTERN_KEYS: WordList = WordList("pattern regex regexp");
/// or gives it to one of these.
pub(crate) const PATTERN_RULES: WordList =
    WordList("Matches RegexValidator Regexp matches pattern regex");
/// A description with one of these may name what is refused.
pub(crate) const NEGATIONS: WordList =
    WordList("cannot instead invalid never no not rather rejected unsupported without");

// What a condition says.

/// A call of one of these does not come back.
pub(crate) const EXITS: WordList =
    WordList("Exit Fatal Fatalf Fatalln abort bail die exit fail fatal panic usage");
/// The `error` of one of these does not come back either.
pub(crate) const ARGUMENT_PARSERS: WordList = WordList("ap arg_parser argparser p parser");
/// These may stand around a check, and add no other way to pass it.
pub(crate) const AROUND_CHECK: WordList = WordList("Boolean bool is_some matches not");
/// What a check gives when it fails.
pub(crate) const NOTHINGS: WordList = WordList("False None false nil null undefined");

// What only logs.

pub(crate) const LOGGERS: WordList =
    WordList("log logger logging console klog glog slog logrus zap tracing");
/// None of these ends the program, as `fatal` and `panic` may.
pub(crate) const LOG_LEVELS: WordList = WordList(
    "trace debug info notice warn warning error exception critical log print msg verbose fine \
     finer severe",
);

// What goes on with the statement on the line before.

pub(crate) const CONTINUATIONS: WordList =
    WordList("catch do done elif else esac except extends fi finally implements then throws where");

// What is computation, and what is more.

/// Any package that is in neither list is hidden from the worker.
pub(crate) const PYTHON_PURE: WordList = WordList(
    "__future__ abc argparse bisect collections contextlib copy dataclasses datetime decimal \
     enum fractions functools heapq itertools json locale logging math numbers operator re \
     statistics string sys textwrap time traceback types typing unicodedata warnings",
);

pub(crate) const PYTHON_EFFECTFUL: WordList = WordList(
    "_io _socket _thread asyncio builtins bz2 code codecs concurrent ctypes dbm fcntl \
     fileinput ftplib gc glob gzip http importlib inspect io lzma marshal mmap \
     multiprocessing os pathlib pdb pickle pkgutil platform posix pty resource runpy select \
     shelve shutil signal smtplib socket socketserver sqlite3 ssl subprocess tarfile tempfile \
     threading timeit urllib webbrowser xmlrpc zipfile",
);

pub(crate) const PYTHON_BUILT_INS: WordList = WordList("breakpoint compile eval exec input open");

/// The ways from a pure module or object to the rest.
pub(crate) const PYTHON_MEMBERS: WordList = WordList(
    "FileHandler FileType __builtins__ __globals__ __loader__ __millicore__ _getframe \
     basicConfig",
);

pub(crate) const NODE_MODULES: WordList = WordList(
    "child_process cluster dgram dns fs http http2 https inspector module net os process \
     readline tls v8 vm worker_threads",
);

pub(crate) const JAVASCRIPT_GLOBALS: WordList = WordList(
    "Bun Deno EventSource Function WebAssembly WebSocket Worker XMLHttpRequest eval fetch \
     global globalThis process require",
);

pub(crate) const GO_PURE: WordList = WordList(
    "bufio bytes cmp container/heap container/list context database/sql/driver encoding \
     encoding/base64 encoding/binary encoding/hex encoding/json errors flag fmt io iter log \
     log/slog maps math math/big math/bits reflect regexp slices sort strconv strings sync \
     sync/atomic time unicode unicode/utf16 unicode/utf8",
);

/// What lifted Go calls in the place of a package that is neither installed nor stood in for.
pub(crate) const GO_ABSENT: &str = "millicore.invalid/absent";

pub(crate) const GO_STAND_INS: WordList = WordList(
    "emperror.dev/errors github.com/cockroachdb/errors github.com/pingcap/errors \
     github.com/pkg/errors gopkg.in/inf.v0 k8s.io/api/core/v1 \
     k8s.io/apimachinery/pkg/api/equality k8s.io/apimachinery/pkg/api/resource \
     k8s.io/apimachinery/pkg/apis/meta/v1 k8s.io/apimachinery/pkg/util/intstr \
     k8s.io/apimachinery/pkg/util/validation/field k8s.io/utils/ptr millicore.invalid/absent",
);

/// The last steps of the paths of Go packages that make errors, besides those with `err` in them.
pub(crate) const GO_WORDING_PACKAGES: WordList = WordList("eris oops stacktrace status trace");
/// What the names of their functions start with, if those make an error,
pub(crate) const GO_MAKES_ERROR: WordList =
    WordList("BadParameter BadRequest Errorf Error New NotValid");
/// and if they add words to the one that they are given first.
pub(crate) const GO_WRAPS_ERROR: WordList =
    WordList("Annotate Mask Propagate Trace WithMessage WithStack Wrap");

/// A class that has a stand-in.
pub(crate) const JAVA_QUANTITY: &str = "io.fabric8.kubernetes.api.model.Quantity";
/// What lifted Java calls in the place of a package that is not on the class path.
pub(crate) const JAVA_ABSENT: &str = "millicore.Absent";

pub(crate) const JAVA_PURE: WordList = WordList(
    "java.lang java.lang.annotation java.math java.nio.charset java.text java.time java.time.temporal java.util \
     java.util.concurrent java.util.concurrent.atomic java.util.function java.util.logging \
     java.util.regex java.util.stream",
);

/// What is in a pure package, or in `java.io`, and is not pure.
pub(crate) const JAVA_NAMES: WordList = WordList(
    "ClassLoader File FileHandler FileInputStream FileOutputStream FileReader FileWriter \
     ObjectInputStream PrintStream PrintWriter Process ProcessBuilder ProcessHandle \
     RandomAccessFile Runtime ServiceLoader SocketHandler forName getClassLoader getenv \
     loadLibrary",
);

pub(crate) const RUST_MODULES: WordList = WordList("env fs net os path process stdin");

/// These reach out while the code is compiled, or past the compiler.
pub(crate) const RUST_MACROS: WordList =
    WordList("asm env global_asm include include_bytes include_str option_env");

pub(crate) const SHELL_BUILT_INS: WordList = WordList(
    ": [ break continue echo exit false getopts let printf read return set shift shopt test true",
);

/// The programs that only compute.
pub(crate) const SHELL_FILTERS: WordList =
    WordList("awk bc cut dc egrep expr gawk grep head numfmt rev sed seq tail tr wc");

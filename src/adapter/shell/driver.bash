# Serves one shell function: requests on descriptor 3, replies on 4.
# Usage: bash driver.bash source|extract FILE NAME [ARGUMENT]...
#
# The user's file shares this shell, so every name has a prefix. An input is only ever quoted data.

millicore_mode=$1 millicore_file=$2 millicore_name=$3
shift 3
millicore_arguments=("$@")
set --

millicore_give_up() {
  printf '%s\n' "$2" >&2
  trap - EXIT
  exit "$1"
}

# Prints the file's top-level functions and constants. Wrapped in a function, the file is parsed
# and not run, and Bash prints it back with each top-level statement at one indentation.
millicore_definitions() (
  eval "millicore_whole_file() { :
$(<"$millicore_file")
}"
  local line is_inside=""
  local word="(\"[^\"]*\"|'[^']*'|\\$\\(\\([^;]*\\)\\)|[^ \"'])*"
  local constant="^    ((readonly|export|declare) (-[A-Za-z]+ )*)?[A-Za-z_][A-Za-z0-9_]*=(\\(.*\\)|$word);?\$"
  local runs_a_command='`|[$<>]\([^(]' function_start='^    function [^ ]+ \(\) *$'
  declare -f millicore_whole_file | while IFS= read -r line; do
    [[ $line =~ $function_start ]] && is_inside=1
    if [[ $is_inside ]]; then
      printf '%s\n' "$line"
      [[ $line == "    }"* ]] && is_inside=""
    elif [[ $line =~ $constant && ! $line =~ $runs_a_command ]]; then
      # Tried in a subshell first, since `${1:?}` would end this one.
      (eval "$line") 2>/dev/null && printf '%s\n' "$line"
    fi
  done
)

# Sets millicore_json to a JSON string.
millicore_quote() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"}
  text=${text//$'\n'/\\n}
  text=${text//$'\r'/\\r}
  text=${text//$'\t'/\\t}
  millicore_json="\"${text//[$'\001'-$'\037']/\\ufffd}\""
}

millicore_call() {
  exec 3<&- 4>&-
  [[ $millicore_options ]] && set "-$millicore_options"
  "$millicore_name" "$1" ${millicore_arguments[@]+"${millicore_arguments[@]}"}
}

millicore_serve() {
  local millicore_line millicore_input millicore_answer millicore_status
  printf '{"millicore":1}\n' >&4
  while IFS= read -r -u 3 millicore_line; do
    millicore_input=${millicore_line#*'"value":"'}
    millicore_input=${millicore_input%'"}'}
    # From JSON's escapes to printf's.
    millicore_input=${millicore_input//\\\\/\\x5c}
    millicore_input=${millicore_input//\\\"/\\x22}
    # Bash 3.2 leaves the variable as it was when there is nothing to print.
    [[ $millicore_input ]] && printf -v millicore_input '%b' "${millicore_input//\\u00/\\x}"
    millicore_answer=$(millicore_call "$millicore_input")
    millicore_status=$?
    if ((millicore_status == 0)); then
      millicore_quote "${millicore_answer:0:4097}"
      printf '{"type":"string","value":%s}\n' "$millicore_json"
    elif ((millicore_status == 127)); then
      printf '{"error":"a command was not found","classes":["panic"]}\n'
    elif ((millicore_status > 128 && millicore_status < 160)); then
      printf '{"error":"killed by signal %d","classes":["panic"]}\n' $((millicore_status - 128))
    else
      printf '{"error":"status %d"}\n' "$millicore_status"
    fi >&4
  done
}

if [[ $(<"$millicore_file") == *$'\r' ]]; then
  millicore_give_up 1 "the file has CRLF line ends, which Bash cannot run; save it with LF"
fi
"$BASH" -O extglob -n "$millicore_file" || exit 1
if [[ $millicore_mode == extract ]]; then
  shopt -s extglob
  eval "$(millicore_definitions)"
else
  trap 'millicore_give_up 1 "The file exits when it is sourced. --extract loads only its definitions."' EXIT
  # shellcheck source=/dev/null
  source "$millicore_file"
fi
trap - EXIT ERR

# The file's `set -e` and `set -u` hold for its function, and not for this driver.
millicore_options=${-//[^eu]/}
set +eu
declare -F "$millicore_name" >/dev/null || millicore_give_up 3 "it defines no function $millicore_name"
millicore_serve

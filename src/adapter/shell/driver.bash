# Serves one shell function: requests on descriptor 3, replies on 4.
# Usage: bash driver.bash FILE LIFTED_FILE NAME EXPRESSION LONGEST_ANSWER
#
# The second and the fourth may be empty.
# The user's file shares this shell, so every name has a prefix. An input is only ever quoted data.

millicore_file=$1 millicore_lifted_file=$2 millicore_name=$3 millicore_expression=$4 millicore_longest=$5
set --

millicore_give_up() {
  printf '%s\n' "$2" >&2
  trap - EXIT
  exit "$1"
}

# Sets millicore_json to a JSON string.
millicore_quote() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"}
  text=${text//$'\n'/\\n}
  text=${text//$'\r'/\\r}
  text=${text//$'\t'/\\t}
  millicore_json="\"${text//[$'\001'-$'\037']/\\ufffd}\""
}

# Sets millicore_input to the text of a JSON string, which is given without its quotes.
millicore_unquote() {
  # From JSON's escapes to printf's.
  millicore_input=${1//\\\\/\\x5c}
  millicore_input=${millicore_input//\\\"/\\x22}
  # Bash 3.2 leaves the variable as it was when there is nothing to print.
  [[ $millicore_input ]] && printf -v millicore_input '%b' "${millicore_input//\\u00/\\x}"
}

millicore_call() {
  exec 3<&- 4>&-
  [[ $millicore_options ]] && set "-$millicore_options"
  "$millicore_name" "$@"
}

millicore_serve() {
  local millicore_line millicore_input millicore_inputs millicore_answer millicore_status
  printf '{"millicore":1,"pairs":true}\n' >&4
  while IFS= read -r -u 3 millicore_line; do
    millicore_line=${millicore_line#*'"value":"'}
    millicore_inputs=()
    # Only a pair ends so, and no text has a bare quote in it.
    if [[ $millicore_line == *'"}}' ]]; then
      millicore_unquote "${millicore_line%%'","other":{"type":"'*}"
      millicore_inputs=("$millicore_input")
      millicore_line=${millicore_line#*'"value":"'}
      millicore_line=${millicore_line%'}'}
    fi
    millicore_unquote "${millicore_line%'"}'}"
    millicore_inputs+=("$millicore_input")
    millicore_answer=$(millicore_call "${millicore_inputs[@]}")
    millicore_status=$?
    if ((millicore_status == 0)); then
      millicore_quote "${millicore_answer:0:millicore_longest}"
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
if [[ $millicore_lifted_file ]]; then
  # shellcheck disable=SC2034 # The lifted files find each other there.
  millicore_lifted=${millicore_lifted_file%/*}
  shopt -s extglob
  # shellcheck source=/dev/null
  source "$millicore_lifted_file"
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
if [[ $millicore_expression ]]; then
  millicore_name=${millicore_expression%% *}
  if [[ $millicore_name =~ ^[A-Za-z_][A-Za-z0-9_:-]*$ ]] && ! type "$millicore_name" >/dev/null 2>&1; then
    millicore_give_up 1 "--expr does not compile: there is no command $millicore_name"
  fi
  millicore_name=millicore_evaluate
  millicore_expression="millicore_evaluate() { local value=\$1 other=\${2-}; $millicore_expression
}"
  "$BASH" -O extglob -n -c "$millicore_expression" -- || millicore_give_up 1 "--expr does not compile"
  eval "$millicore_expression"
fi
millicore_serve

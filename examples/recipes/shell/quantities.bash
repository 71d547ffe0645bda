# Kubernetes quantities, exactly and in bounded time. Free to copy, with no notice needed.
# Each function prints a whole number, rounded up, or fails with status 1.

# Prints a quantity times 10^$2. Bash has 64-bit integers, so what would not fit is refused.
quantity_scaled() {
  local LC_ALL=C largest=9223372036854775807
  local pattern='^([+-]?)([0-9]{0,18})(\.([0-9]{0,18}))?([eE]([+-]?)([0-9]{1,2})|[KMGTPE]i|[numkMGTPE]?)$'
  [[ $1 =~ $pattern ]] || return 1
  local sign=${BASH_REMATCH[1]} digits=${BASH_REMATCH[2]}${BASH_REMATCH[4]} suffix=${BASH_REMATCH[5]}
  local tens=$(($2 - ${#BASH_REMATCH[4]})) kibis=0 before
  ((${#digits} > 0 && ${#digits} <= 18)) || return 1

  if [[ -n ${BASH_REMATCH[7]} ]]; then
    local exponent=$((10#${BASH_REMATCH[7]}))
    if [[ ${BASH_REMATCH[6]} == - ]]; then tens=$((tens - exponent)); else tens=$((tens + exponent)); fi
  elif [[ $suffix == ?i ]]; then
    before=" KMGTPE" before=${before%%"${suffix:0:1}"*} kibis=${#before}
  elif [[ -n $suffix ]]; then
    before="num kMGTPE" before=${before%%"$suffix"*} tens=$((tens + 3 * (${#before} - 3)))
  fi

  local value=$((10#$digits)) has_rest=0
  for (( ; kibis > 0; kibis--)); do
    ((value <= largest / 1024)) || return 1
    value=$((value * 1024))
  done
  for (( ; tens > 0; tens--)); do
    ((value <= largest / 10)) || return 1
    value=$((value * 10))
  done
  for (( ; tens < 0; tens++)); do
    ((value % 10 == 0)) || has_rest=1
    value=$((value / 10))
  done
  if [[ $sign == - ]]; then echo $((-value)); else echo $((value + has_rest)); fi
}

cpu_millicores() {
  quantity_scaled "$1" 3
}

memory_bytes() {
  quantity_scaled "$1" 0
}

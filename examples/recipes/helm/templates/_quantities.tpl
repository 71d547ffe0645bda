{{/*
Kubernetes quantities in exact integer arithmetic, rounded up. Free to copy, with no notice needed.
They read what people write and what the API server hands back, and fail on anything else.
*/}}

{{- define "quantities.cpuMillicores" -}}
{{- include "quantities.scaled" (list . (dict "" 1000 "m" 1)) -}}
{{- end -}}

{{- define "quantities.memoryBytes" -}}
{{- $factors := dict "" 1 "k" 1000 "M" 1000000 "G" 1000000000 "T" 1000000000000 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 -}}
{{- if and (kindIs "string" .) (regexMatch "^[0-9]{1,18}m$" (toString .)) -}}
  {{- div (add (atoi (trimSuffix "m" .)) 999) 1000 -}}
{{- else if regexMatch "^([0-9]{1,5}e1[0-3]|[0-9]{1,9}e[0-9]|[0-9]{1,14}e[0-4])$" (toString .) -}}
  {{- $parts := splitList "e" . -}}
  {{- atoi (print (first $parts) (repeat (atoi (last $parts)) "0")) -}}
{{- else -}}
  {{- include "quantities.scaled" (list . $factors) -}}
{{- end -}}
{{- end -}}

{{/* Takes a list of the value and a dict of each suffix's factor. */}}
{{- define "quantities.scaled" -}}
{{- $value := first . -}}
{{- /* A values file gives every number as a float, which toString would write as 1e+06. */ -}}
{{- $text := kindIs "float64" $value | ternary (toJson $value) (toString $value) -}}
{{- $number := regexFind "^[0-9]{1,18}(\\.[0-9]{1,6})?" $text -}}
{{- $factor := get (last .) (trimPrefix $number $text) -}}
{{- $parts := splitList "." (print $number ".") -}}
{{- if not (and $number $factor) -}}
  {{- fail (printf "not a quantity: %.40q" $text) -}}
{{- else if ge (atoi (first $parts)) (div 9223372036854775807 $factor) -}}
  {{- fail (printf "the quantity is too large: %s" $text) -}}
{{- else -}}
  {{- $millionths := print (index $parts 1) "000000" | trunc 6 | atoi -}}
  {{- add (mul (atoi (first $parts)) $factor) (div (add (mul $millionths $factor) 999999) 1000000) -}}
{{- end -}}
{{- end -}}

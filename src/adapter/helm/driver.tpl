{{- /* Calls one named template with each input. Answers are in hexadecimal, to stay out of YAML's way. */ -}}
{{- $run := .Values.millicore }}
{{- $settings := $run.settings }}
{{- $values := omit .Values "millicore" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: millicore
{{- range $index, $inputs := $run.inputs }}
  {{- $input := first $inputs }}
  {{- /* Under `helm lint`, `fail` only logs. */}}
  {{- if $run.marks }}{{ fail (printf "millicore-input-%d" $index) }}{{ end }}
  {{- $answer := "" }}
  {{- if or $settings.expr $settings.is_var_given $settings.kwargs }}
    {{- $context := omit $ "Values" }}
    {{- /* A large chart's values take long to copy, so only an input that goes into them gets its own. */}}
    {{- $_ := set $context "Values" $values }}
    {{- if eq (first $settings.var) "Values" }}{{ $_ := set $context "Values" (deepCopy $values) }}{{ end }}
    {{- range $name, $value := $settings.kwargs }}{{ $_ := set $context $name $value }}{{ end }}
    {{- if $settings.expr }}
      {{- $_ := set $context "millicoreValue" $input }}
      {{- $_ := set $context "millicoreOther" (last $inputs) }}
    {{- end }}
    {{- if $settings.is_paired }}{{ $_ := set $context "other" (last $inputs) }}{{ end }}
    {{- $path := $settings.var }}
    {{- $parent := $context }}
    {{- range initial $path }}
      {{- if not (kindIs "map" (get $parent .)) }}{{ $_ := set $parent . dict }}{{ end }}
      {{- $parent = get $parent . }}
    {{- end }}
    {{- $_ := set $parent (last $path) $input }}
    {{- $answer = include (ternary $settings.name "millicore.expr" (empty $settings.expr)) $context }}
  {{- else if or $settings.args $settings.is_paired }}
    {{- $answer = include $settings.name (concat $inputs $settings.args) }}
  {{- else }}
    {{- $answer = include $settings.name $input }}
  {{- end }}
# millicore-answer:{{ $answer | replace "<no value>" "" | trunc (ternary 10000000 20000 $settings.is_picked) | printf "%x" }}
{{- end }}
{{- if $run.marks }}{{ fail (printf "millicore-input-%d" (len $run.inputs)) }}{{ end }}

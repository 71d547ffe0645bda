name: millicore
description: Gate CPU and memory quantity handlers and deployment files, with annotations, a job summary and SARIF

inputs:
  arguments:
    description: The command and its arguments, such as `scan --base origin/main`, `test` or `lint deploy/`
    default: test
  working-directory:
    description: Where to run it
    default: .
  upload-sarif:
    description: "Whether to send the findings to code scanning, which needs `security-events: write`, and `actions: read` in a private repository"
    default: "false"

outputs:
  sarif:
    description: The path of the SARIF report
    value: ${{ steps.run.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        key=$(bash "$GITHUB_ACTION_PATH/scripts/install" --key)
        echo "key=$key" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/millicore/bin" >> "$GITHUB_PATH"
    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/millicore
        key: ${{ steps.source.outputs.key }}
    - id: install
      shell: bash
      env:
        # This is empty inside `run`, and for `uses: ./`. The script needs no `action_ref`, which is
        # the outer action's when actions are nested: it compares its own source with the archive's.
        REPOSITORY: ${{ github.action_repository }}
      run: |
        url=${REPOSITORY:+$GITHUB_SERVER_URL/$REPOSITORY}
        bash "$GITHUB_ACTION_PATH/scripts/install" "$RUNNER_TEMP/millicore" "$url"
        if [[ -f $RUNNER_TEMP/millicore/.millicore-built ]]; then echo "built=true" >> "$GITHUB_OUTPUT"; fi
    # Saved before the gate runs, since actions/cache saves nothing for a job that fails.
    - if: steps.install.outputs.built && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/millicore
        key: ${{ steps.source.outputs.key }}
    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        # xargs splits the arguments at their quotes, and evaluates nothing.
        mkdir -p "$RUNNER_TEMP"
        if ! xargs printf '%s\0' <<< "$ARGUMENTS" > "$RUNNER_TEMP/millicore.words"; then
          echo "::error title=millicore::The arguments cannot be split into words. Close their quotes, or put a backslash before a lone one."
          exit 2
        fi
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done < "$RUNNER_TEMP/millicore.words"
        sarif=$RUNNER_TEMP/millicore.sarif summary=$RUNNER_TEMP/millicore.md status=0
        rm -f "$sarif" "$summary"
        millicore "${words[@]}" --format github --report "sarif=$sarif" --report "markdown=$summary" || status=$?
        if [[ -f $sarif ]]; then
          # GitHub drops a summary of over 1 MiB, which `--all` can make.
          head -c 1000000 "$summary" >> "$GITHUB_STEP_SUMMARY"
          echo "sarif=$sarif" >> "$GITHUB_OUTPUT"
        fi
        exit "$status"
    - if: always() && inputs.upload-sarif == 'true' && steps.run.outputs.sarif
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.run.outputs.sarif }}
        # An upload closes the alerts of its category that it does not have, so each folder has its own.
        category: millicore ${{ inputs.arguments }}${{ inputs.working-directory != '.' && format(' in {0}', inputs.working-directory) || '' }}

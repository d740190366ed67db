name: willrun
description: Tell whether GPU and batch workloads will run on a Kubernetes cluster, at the line that is wrong.
branding: {icon: check-circle, color: green}
inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  cluster:
    description: A snapshot of the cluster. Without one, manifests are checked on their own.
    default: ""
  policy:
    description: A Policy file. The default is .willrun.yaml, else the cluster's own.
    default: ""
  fail-on:
    description: What fails the step besides an error. One of error, warning, unknown and "warning,unknown".
    default: error
runs:
  using: composite
  steps:
  - uses: actions/setup-go@v5
    with:
      go-version-file: ${{ github.action_path }}/go.mod
      cache: false
  # Inputs reach the script as variables, so that none is read as shell code.
  - shell: bash
    env:
      INPUT_PATHS: ${{ inputs.paths }}
      INPUT_CLUSTER: ${{ inputs.cluster }}
      INPUT_POLICY: ${{ inputs.policy }}
      INPUT_FAIL_ON: ${{ inputs.fail-on }}
    run: |
      CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -trimpath -o "$RUNNER_TEMP/willrun" ./cmd/willrun
      paths=()
      while IFS= read -r path; do
        if [[ -n $path ]]; then paths+=("$path"); fi
      done <<< "$INPUT_PATHS"
      "$RUNNER_TEMP/willrun" check -o github ${INPUT_CLUSTER:+--cluster "$INPUT_CLUSTER"} --policy "$INPUT_POLICY" --fail-on "$INPUT_FAIL_ON" -- "${paths[@]}"

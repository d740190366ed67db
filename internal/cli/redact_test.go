package cli_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cli/report"
)

// withSecrets are documents with a VALUE or a PASSWORD in each place that must stay hidden. The Pod also has two
// mistakes with repairs, so that there is always a diff.
var withSecrets = []string{`apiVersion: v1
kind: Pod
metadata:
  name: train
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: VALUE
spec:
  initContainers: [{name: init, image: " u:PASSWORD@host/a ", env: [{name: A, value: PASSWORD}, {name: B, value: 1}]}]
  containers:
  - name: main
    image: user:PASSWORD@registry.example.com/trainer:1
    env:
    - name: TOKEN
      value: VALUE
      # value: PASSWORD
    - name: NVIDIA_VISIBLE_DEVICES
      value: VALUE
    - value: VALUE
      name: KEY
    resources:
      limits: {memory: 16GB}
`, `apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  port: 5432
  first: VALUE
  second: VALUE
`, `apiVersion: v1
kind: Secret
metadata: {name: token}
stringData: {user: PASSWORD, password:PASSWORD}
data:
  first: VALUE
`, `queue: q
jobSetId: s
jobs:
- podSpec:
    containers:
    - name: main
      Env:
      - name: TOKEN
        Value: VALUE
`, `apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: request}
spec:
  model: m
  image: user:PASSWORD@registry.example.com/profiler:latest
`, `apiVersion: v1
kind: Pod
metadata: {name: serve}
spec:
  containers:
  - name: main
    image: trainer:1
    command: [sh, -c, "HF_TOKEN=PASSWORD torchrun --nproc_per_node 8 a.py --api-key 'PASSWORD Zq3' --secret=PASSWORD"]
    args: [5, --hf-token, PASSWORD, --db_password=PASSWORD Zq3]
    resources: {limits: {nvidia.com/gpu: 1}}
`}

// Each secret has one of these in every word. The second is for a value that is a number.
var marker = regexp.MustCompile(`Zq|271828`)

var valueForms = []string{
	"Zq1", `"Zq1 \" Zq2"`, "'Zq1'' Zq2'", "271828", "Zq1 # Zq2", "é☕Zq1", "&Zq0 Zq2", "!Zq1 Zq2", "*Zq1", "[Zq1, Zq2]",
	"{Zq1: Zq2}", "Zq1: Zq2", "'{{ .Values.Zq1 }}'", "|\nZq1: Zq2\n# Zq3\n- Zq4", ">-\nZq1\nZq2", "Zq1\nZq2",
	"\"Zq1\nZq2\"",
	"\nZq1: Zq2\nZq1: Zq3", "Zq1\u2028Zq2", strings.Repeat("Zq", 200),
}

var passwordForms = []string{"Zq1", "Zq1/Zq2", "Zq1@Zq2", strings.Repeat("Zq", 200)}

// mistakes change one line as people do. A line with a secret keeps it in a field that says so.
var mistakes = []func(line string) string{
	func(line string) string { return line + line },
	func(line string) string { return " " + line },
	func(line string) string { return "\t" + line },
	func(line string) string { return strings.TrimPrefix(line, "  ") },
	func(line string) string { return line + regexp.MustCompile(`^ *`).FindString(line) + "typo: 1\n" },
	strings.NewReplacer("value: ", "value:").Replace,
	strings.NewReplacer("value:", "vaule:", "image:", "imag:", "data:", "dta:").Replace,
	strings.NewReplacer("env:", "evn:").Replace,
	strings.NewReplacer("  value:", "- value:").Replace,
	strings.NewReplacer("name: TOKEN", "name: TOKEN=Zq1").Replace,
	strings.NewReplacer("name: TOKEN", "TOKEN: Zq1").Replace,
	strings.NewReplacer("name: A, value: ", "name: A, value: Zq1,").Replace,
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func documentWithSecrets(random *rand.Rand) string {
	var text strings.Builder
	mistake := pick(random, mistakes)
	for line := range strings.Lines(pick(random, withSecrets)) {
		if random.IntN(8) == 0 {
			line = mistake(line)
		}
		indent := "\n" + strings.Repeat(" ", len(line)-len(strings.TrimLeft(line, " \t"))+4)
		value := "Zq1"
		if random.IntN(2) == 0 {
			value = strings.ReplaceAll(pick(random, valueForms), "\n", indent)
		}
		text.WriteString(strings.NewReplacer("VALUE", value, "PASSWORD", pick(random, passwordForms)).Replace(line))
	}
	return text.String()
}

func TestNoOutputShowsASecret(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	commands := [][]string{{"fix", "-"}}
	for _, format := range report.Formats() {
		commands = append(commands, []string{"check", "-", "-o", format})
	}
	masked := map[string]int{}
	for range 600 {
		input := documentWithSecrets(random)
		switch asJSON, err := yaml.YAMLToJSON([]byte(input)); random.IntN(6) {
		case 0:
			if err == nil {
				input = string(asJSON)
			}
		case 1:
			input = strings.ReplaceAll(input, "\n", pick(random, []string{"\r", "\r\n"}))
		case 2:
			input = "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(input, "\n", "\n  ")
		case 3:
			input += "---\n" + documentWithSecrets(random)
		}
		for _, args := range commands {
			_, stdout, stderr := run(input, args...)
			if marker.MatchString(stdout + stderr) {
				t.Fatalf("%v on\n%s\nprinted\n%s%s", args, input, stdout, stderr)
			}
			masked[fmt.Sprint(args)] += min(strings.Count(stdout, "***"), 1)
		}
	}
	for command, count := range masked {
		if count < 20 {
			t.Errorf("%s had something to hide only %d times", command, count)
		}
	}
}

func TestWhatIsNoSecretIsShown(t *testing.T) {
	const pod = `apiVersion: v1
kind: Pod
metadata:
  name: train
  labels: {env: prod, data: 1}
spec:
  tolerations: [{key: a, value: 2}]
  containers:
  - name: train
    image: "trainer:1@sha256:abc "
    env:
    - {name: PORT, value: 8080}  # or 8081
    - {name: 3, valueFrom: {secretKeyRef: {name: tokens, key: 4}}}
    args:
    - --api-key=Zq1
    - 5
`
	_, stdout, _ := run(pod, "check", "-")
	for _, want := range []string{
		"labels: {env: prod, data: 1}", "[{key: a, value: 2}]", `is "trainer:1@sha256:abc "`, "- 5",
		"{name: PORT, value: ****}  # ** ****", "{name: 3, valueFrom: {secretKeyRef: {name: tokens, key: 4}}}",
	} {
		if !strings.Contains(stdout, want) || marker.MatchString(stdout) {
			t.Errorf("want %q and no argument as context in\n%s", want, stdout)
		}
	}
}

func TestACommandHidesOnlyItsCredentials(t *testing.T) {
	for written, shown := range map[string]string{
		`--api-key, Zq1, --max-tokens, "9", --tokenizer, t`: `--api-key, ***, --max-tokens, "9", --tokenizer, t`,
		`--use-token, --key, $(KEY), --secret=$(S)`:         `--use-token, --key, $(KEY), --secret=$(S)`,
		`"A=b HF_TOKEN=Zq1é c --key \"Zq2 Zq3\" d", e`:      `"A=b HF_TOKEN=**** c --key ***** ****" d", e`,
		`"echo key is $A\n--token Zq1 --key $KEY"`:          `"echo key is $A\n--token *** --key $KEY"`,
	} {
		const pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a:1\n"
		_, stdout, _ := run(pod+"    args: ["+written+", 5]\n", "check", "-")
		_, after, found := strings.Cut(stdout, "args: ["+shown+", 5]\n")
		before, _, _ := strings.Cut(stdout, ", 5]\n")
		line := before[strings.LastIndexByte(before, '\n')+1:]
		if !found || marker.MatchString(stdout) || strings.IndexByte(after, '^') != len(line+", ") {
			t.Errorf("want %s, and the caret under the 5, in\n%s", shown, stdout)
		}
	}
}

func TestASyntaxErrorShowsItsLineUnlessThatIsInEnv(t *testing.T) {
	const start = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - env:\n    - {name: A, value: Zq1}\n"
	for end, want := range map[string]string{
		"    image: trainer\n     workingDir: /work\n": "workingDir: /work",
		"    - name: B\n       value: Zq2\n":           "value: ***",
	} {
		if _, stdout, _ := run(start+end, "check", "-"); !strings.Contains(stdout, want) || marker.MatchString(stdout) {
			t.Errorf("want %q in\n%s", want, stdout)
		}
	}
}

func TestAnotherObjectsFindingListsNoValueOfASecret(t *testing.T) {
	input := podWith("env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: token}}}]", "") +
		"---\napiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {user: a, password:Zq1}\n"
	_, stdout, _ := run(input, "check", "-", "--cluster", smallSite)
	if !strings.Contains(stdout, "use one that exists: user") || marker.MatchString(stdout) {
		t.Error(stdout)
	}
}

func TestWhyHidesThePasswordInTheKubeletsMessage(t *testing.T) {
	const cluster = `{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1, pods: 9}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a, containers: [{name: c, image: "u:Zq1@host/i"}]},
  status: {phase: Pending, containerStatuses: [{name: c, state: {waiting: {
    reason: InvalidImageName, message: 'cannot parse "u:Zq1@host/i": invalid reference format'}}}]}}`
	file := filepath.Join(t.TempDir(), "cluster.yaml")
	if err := os.WriteFile(file, []byte(cluster), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"text", "json"} {
		_, stdout, stderr := run("", "why", "pod/p", "--cluster", file, "-o", format)
		if !strings.Contains(stdout, "u:***@host/i") || marker.MatchString(stdout+stderr) {
			t.Error(stdout, stderr)
		}
	}
}

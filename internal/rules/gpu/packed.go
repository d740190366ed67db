package gpu

import (
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/commandline"
)

var packedCommand = &rules.Rule{
	Name: "command-packed-wrongly", Severity: diag.Warning,
	Doc: "No shell reads command and args: each item is one word. " +
		"A whole line in one item names a program that does not exist, " +
		"\"--flag value\" is an unknown flag, and items after the script of sh -c are dropped.",
	Example: "command: [\"python train.py\"]\nargs: [\"--epochs 3\"]",
	CheckPods: func(p *rules.PodPass) {
		for container := range workload.Containers(&p.Set.Template.Spec) {
			// KubeRay and Dynamo join the items themselves, and give them to a shell.
			joined := !container.Init && container.Index == 0 && (isRay(p.Pass) || p.Kind.Group == "nvidia.com")
			if !joined && (commandline.Mentions(container.Container, " ") || len(container.Command)+len(container.Args) > 3) {
				checkPacking(p, container)
			}
		}
	},
}

// No message here quotes more than a flag's name, as arguments may hold secrets.
func checkPacking(p *rules.PodPass, container workload.Container) {
	words := commandline.Written(container.Container)
	if script, ok := words.Script(); ok {
		rest := words[script+1:]
		hasMore := len(rest) > 1 || len(rest) == 1 && rest[0].Text != "--" && rest[0].Text != ""
		if hasMore && !readsArguments(words[script].Text) {
			p.Report(rest[0].Item.Path(container.Path()),
				"the shell runs only the one item after -c, and ignores %s after that",
				diag.Count(len(rest), "more item")).
				Helpf("write the whole command line in that one item")
		}
		return
	}
	if len(container.Command) > 0 && isWholeLine(container.Command[0]) {
		p.Report(words[0].Item.Path(container.Path()), "command[0] is read as one program name, including its spaces").
			Helpf(`make each word an item of its own, or put "sh" and "-c" before the line`)
		return
	}
	if !splitsItsArguments(container.Container) {
		checkPackedFlags(p, container, words)
	}
}

// splitsItsArguments reports whether a container runs Envoy, whose flag parser takes "--flag value" in one item.
func splitsItsArguments(container *corev1.Container) bool {
	if len(container.Command) > 0 {
		return commandline.Written(container).From("envoy", "envoy-static") != nil
	}
	repository, _ := imageParts(container.Image)
	return strings.Contains(repository, "envoy") || commandline.Written(container).From("envoy") != nil
}

func checkPackedFlags(p *rules.PodPass, container workload.Container, words commandline.Command) {
	for i, word := range words {
		flag, value, _ := strings.Cut(word.Text, " ")
		name, _, _ := strings.Cut(flag, "=")
		switch {
		case strings.TrimSpace(value) == "" || i > 0 && takesCommandLine(words[i-1].Text):
		case isFlag(flag):
			p.Report(word.Item.Path(container.Path()),
				"%s and its value are in one item, so the program gets them as one unknown argument", flag).
				Helpf("make two items of it, or write %s=VALUE", flag)
		case hasPlainValue(flag) && strings.HasPrefix(value, "--"):
			p.Report(word.Item.Path(container.Path()),
				"more flags follow %s in one item, so the program takes them as part of its value", name).
				Helpf("make each flag an item of its own")
		case i == 1 && strings.HasPrefix(path.Base(words[0].Text), "python") && strings.HasSuffix(flag, ".py"):
			p.Report(word.Item.Path(container.Path()),
				"the script and its arguments are in one item, which Python takes as the name of one file").
				Helpf("make each word an item of its own")
		}
	}
}

// hasPlainValue reports whether a word is "--name=value", with a value that cannot be the start of a command line.
func hasPlainValue(word string) bool {
	name, value, joined := strings.Cut(word, "=")
	return joined && isFlag(name) && !takesCommandLine(name) &&
		!strings.ContainsAny(value, `"'`) && !strings.HasPrefix(value, "-")
}

// readsArguments reports whether a script may use the words after it: $0 to $9, $@, $* or $#.
func readsArguments(script string) bool {
	for part := range strings.SplitSeq(script, "$") {
		part = strings.TrimLeft(part, "{!")
		if part != "" && len(part) < len(script) && strings.ContainsAny(part[:1], "0123456789@*#") {
			return true
		}
	}
	return strings.Contains(script, "getopts")
}

// isWholeLine tells "python train.py" from "/opt/my app/run.sh", and from a reference that may expand to anything.
func isWholeLine(program string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(program), " ")
	isProgram := strings.Contains(first, "bin/") || path.Ext(first) != ""
	isPath := strings.HasPrefix(first, "/") && !isProgram && strings.Contains(rest, "/") &&
		!strings.Contains(rest, " ") && !strings.ContainsAny(rest[:1], "/-")
	return rest != "" && !isPath && !strings.Contains(first, `\`)
}

func isFlag(word string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-")
	return name != word && name != "" && name[0] > '9' &&
		strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
}

// takesCommandLine reports whether a flag's value may itself be flags, as in --extra-args "--seed 1".
func takesCommandLine(flag string) bool {
	if !isFlag(flag) {
		return false
	}
	for _, sign := range []string{"arg", "opt", "flag", "param", "cmd", "command", "extra", "prompt"} {
		if strings.Contains(flag, sign) {
			return true
		}
	}
	return len(flag) == len("-c")
}

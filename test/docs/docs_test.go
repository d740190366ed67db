// Package docs_test keeps the manual true. With -update it rewrites what comes from the code.
package docs_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/willrun/willrun/internal/cli"
	"github.com/willrun/willrun/internal/engine"
)

var update = flag.Bool("update", false, "rewrite the manual's examples and its list of rules")

// pages returns the manual's pages by path, and leaves the test in the root of the repository.
func pages(t *testing.T) map[string]string {
	t.Chdir("../..")
	top, _ := filepath.Glob("*.md")
	manual, _ := filepath.Glob("docs/*.md")
	texts := map[string]string{}
	for _, path := range append(top, manual...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

func expect(t *testing.T, path, have, want string) {
	t.Helper()
	if have == want {
		return
	}
	if !*update {
		t.Errorf("%s is out of date: run make docs\n%s", path, cmp.Diff(have, want))
	} else if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
		t.Fatal(err)
	}
}

var consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")

// TestExamples reruns each command of a console block, which must be followed by just its output.
func TestExamples(t *testing.T) {
	commands := 0
	for path, text := range pages(t) {
		expect(t, path, text, consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
			var out bytes.Buffer
			for line := range strings.Lines(block) {
				command, typed := strings.CutPrefix(line, "$ ")
				if !typed {
					continue
				}
				if !strings.HasPrefix(command, "willrun ") {
					t.Errorf("%s: a console block may only run willrun: %s", path, command)
				}
				commands++
				out.WriteString(line)
				cli.Run(strings.Fields(command), cli.Streams{In: strings.NewReader(""), Out: &out, Err: &out})
			}
			return "```console\n" + out.String() + "```"
		}))
	}
	if commands == 0 {
		t.Error("the manual has no example")
	}
}

func TestListOfRules(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Rules\n\n`willrun rules NAME` shows a rule with an example. " +
		"A [policy](policy.md) can change a rule's severity or turn it off.\n" +
		"This page is made from the code by `make docs`.\n")
	cell := strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`, "\n", " ")
	for _, group := range engine.Groups() {
		fmt.Fprintf(&page, "\n## %s\n\n| rule | effect | what it means |\n| --- | --- | --- |\n", group.Title)
		for _, rule := range group.Rules {
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", rule.Name, rule.Effect(), cell.Replace(rule.Doc))
		}
	}
	const path = "docs/rules.md"
	expect(t, path, pages(t)[path], page.String())
}

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```$")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// anchors returns the names that GitHub gives a page's headings.
func anchors(page string) []string {
	var names []string
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#: ]*)(?:#([^)]*))?\)`)
	texts := pages(t)
	for path, text := range texts {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target, anchor := path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", path, target)
			} else if anchor != "" && !slices.Contains(anchors(texts[target]), anchor) {
				t.Errorf("%s links to #%s, and %s has no such heading", path, anchor, target)
			}
		}
	}
}

// otherFlags are those of other programs that the manual names on their own.
var otherFlags = []string{
	"--nnodes", "--num_machines", "--hf-overrides", "--tp", // Launchers and model servers.
	"--unidiff-zero", "--reuse-values", "--reset-then-reuse-values", // Git and Helm.
}

// nodeFlags returns the flags of willrun-node. They come from its source, as it builds only on Linux.
func nodeFlags(t *testing.T) []string {
	definition := regexp.MustCompile(`VarP?\([^,]+, "([a-z-]+)"`)
	paths, _ := filepath.Glob("internal/node/*.go")
	var names []string
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range definition.FindAllSubmatch(source, -1) {
			names = append(names, "--"+string(match[1]))
		}
	}
	return names
}

// TestFlagsExist looks up each flag of a willrun command line in that command's help,
// and a flag that stands alone in the help of all commands.
func TestFlagsExist(t *testing.T) {
	flagName := regexp.MustCompile(`\B--?[a-zA-Z][\w-]*`)
	texts := pages(t)
	delete(texts, "docs/rules.md")
	flagsOf := map[string][]string{"willrun-node check": nodeFlags(t)}
	anyFlag := slices.Concat(otherFlags, flagsOf["willrun-node check"])
	for _, name := range []string{"check", "fix", "why", "capacity", "fit", "impact", "snapshot", "render validator"} {
		command := "willrun " + name
		var help strings.Builder
		cli.Run(strings.Fields(command+" --help"), cli.Streams{Out: &help, Err: &help})
		_, flags, _ := strings.Cut(help.String(), "\nFlags:")
		flagsOf[command] = flagName.FindAllString(flags, -1)
		anyFlag = slices.Concat(anyFlag, flagsOf[command])
	}
	commands := strings.Join(slices.Collect(maps.Keys(flagsOf)), "|")
	use := regexp.MustCompile("(?m)(?:^|[$|] |`|cmd/)(" + commands + ") ([^`#|\n]*)|`(--[^`\n]*)`")
	for path, text := range texts {
		for _, match := range use.FindAllStringSubmatch(text, -1) {
			known, ok := flagsOf[match[1]]
			if !ok {
				known = anyFlag
			}
			for _, name := range flagName.FindAllString(match[2]+match[3], -1) {
				if !slices.Contains(known, name) {
					t.Errorf("%s: there is no flag %s for %q", path, name, match[0])
				}
			}
		}
	}
}

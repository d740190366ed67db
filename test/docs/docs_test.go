// Package docs_test keeps the manual true. With -update it rewrites what comes from the code.
package docs_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#: ]+)(#[^)]*)?\)`)
	for path, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s links to %s, which is not there", path, match[1])
			}
		}
	}
}

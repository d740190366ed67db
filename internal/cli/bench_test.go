package cli_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/testing/synthetic"
)

// BenchmarkTypicalWork is what "make pgo" profiles, for the compiler to optimise the command by.
func BenchmarkTypicalWork(b *testing.B) {
	g, files := synthetic.New(1), map[string]*bytes.Buffer{"manifests.yaml": {}, "faulty.yaml": {}, "cluster.json": {}}
	for i := range 10_000 {
		files["manifests.yaml"].WriteString("---\n" + g.Manifest(i))
	}
	for i := range 1000 {
		files["faulty.yaml"].WriteString("---\n" + g.FaultyManifest(i))
	}
	if err := g.Cluster(files["cluster.json"], 1000, 20_000, true); err != nil {
		b.Fatal(err)
	}
	b.Chdir(b.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, text.Bytes(), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		for _, command := range []string{
			"check manifests.yaml", "check manifests.yaml --cluster cluster.json", "check faulty.yaml", "fix faulty.yaml",
		} {
			if status, _, stderr := run("", strings.Fields(command)...); status > 1 {
				b.Fatal(stderr)
			}
		}
	}
}

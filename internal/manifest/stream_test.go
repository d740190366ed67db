package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

func longStream() string {
	padding := "#" + strings.Repeat("x", maxCachedBytes/2) + "\n---\n"
	return job + "---\n" + padding + padding + jobWith("image", "imag")
}

func TestALongPipeIsNotHeldInMemory(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(longStream())
	for _, text := range []string{longStream(), wide} {
		set, err := Open([]string{"-"}, strings.NewReader(text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(all(t, set)); got != "Job; Job unknown-field@33" || set.sources[0].data != nil {
			t.Errorf("got %q", got)
		}
		file := File{set.sources[0]}
		decoded, _ := file.Text()
		if again, err := file.Encode(decoded); string(again) != text {
			t.Errorf("the text does not come back as it was: %v", err)
		}
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("others can open %v", left)
		}
	}
}

type endless string

func (e endless) Read(into []byte) (int, error) { return copy(into, e), nil }

func TestAnEndlessPipeIsRefused(t *testing.T) {
	defer func(limit int64) { maxStreamBytes = limit }(maxStreamBytes)
	maxStreamBytes = maxCachedBytes + 1<<20
	for input, want := range map[endless]string{
		endless(job + "---\n"): "longer than the limit", endless(make([]byte, 4096)): "is not text",
	} {
		if _, err := Open([]string{"-"}, input, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	if _, err := Open([]string{"-"}, endless(job), Options{}); err == nil || !strings.Contains(err.Error(), "missing") {
		t.Errorf("with no temporary folder: %v", err)
	}
}

func TestAFileOfTooManyDocumentsIsRefusedWhole(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, yamldoc.MaxChunks+5) }
	for name, text := range map[string]string{
		"documents":   many("a\n---\n"),
		"items":       "apiVersion: v1\nkind: List\nitems:\n" + many("- a\n"),
		"JSON values": many("{}"),
		"JSON items":  `{"apiVersion": "v1", "kind": "List", "items": [` + many("1,") + "1]}",
	} {
		if got := outline(all(t, FromBytes("many", []byte(text)))); !strings.HasSuffix(got, "over-limit@1") ||
			strings.Contains(got, ";") {
			t.Errorf("%s: got %.80q", name, got)
		}
	}
}

package wholefile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/willrun/willrun/internal/wholefile"
)

func TestAWriteThatFailsHalfwayChangesNothing(t *testing.T) {
	dir, full := t.TempDir(), errors.New("the disk is full")
	path := filepath.Join(dir, "file")
	for _, step := range []struct {
		text string
		err  error
		want string
	}{{"first", nil, "first"}, {"sec", full, "first"}, {"third", nil, "third"}} {
		err := wholefile.Write(path, func(out io.Writer) error {
			_, err := io.WriteString(out, step.text)
			return errors.Join(err, step.err)
		})
		got, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); !errors.Is(err, step.err) || string(got) != step.want || len(files) != 1 {
			t.Errorf("writing %q: error %v, the file has %q and the folder %v", step.text, err, got, files)
		}
	}
}

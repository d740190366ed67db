package safefile_test

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/willrun/willrun/internal/cli/safefile"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func fileWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte(text), 0o640))
	return path
}

// expectOnly checks a file's text, and that nothing else is in its folder.
func expectOnly(t *testing.T, path, want string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(files) != 1 {
		t.Errorf("the file has %q, want %q; the folder has %v", got, want, files)
	}
}

func TestReplaceIsWholeOrNothing(t *testing.T) {
	path, full := fileWith(t, "first"), errors.New("the disk is full")
	for _, step := range []struct {
		text string
		err  error
		want string
		mode os.FileMode
	}{{"sec", full, "first", 0o640}, {"third", nil, "third", 0o600}} {
		err := safefile.Replace(path, 0o600, func(out io.Writer) error {
			_, err := io.WriteString(out, step.text)
			return errors.Join(err, step.err)
		})
		if info, _ := os.Stat(path); !errors.Is(err, step.err) || info.Mode() != step.mode {
			t.Errorf("writing %q: error %v, mode %v", step.text, err, info.Mode())
		}
		expectOnly(t, path, step.want)
	}
}

func TestASignalLeavesNoPartialFile(t *testing.T) {
	for _, s := range []unix.Signal{unix.SIGINT, unix.SIGTERM} {
		if signal.Ignored(s) {
			continue // A shell starts background jobs so.
		}
		path := fileWith(t, "old")
		err := safefile.Replace(path, 0o600, func(out io.Writer) error {
			err := unix.Kill(os.Getpid(), s)
			for err == nil {
				runtime.Gosched()
				_, err = io.WriteString(out, "x")
			}
			return err
		})
		if !errors.Is(err, safefile.ErrInterrupted) {
			t.Errorf("%v: got %v", s, err)
		}
		expectOnly(t, path, "old")
	}
}

func TestEditKeepsAllButTheText(t *testing.T) {
	path, link := fileWith(t, "the old text"), filepath.Join(t.TempDir(), "link")
	must(t, os.Link(path, link))
	// Only root may give a file away, and not every file system has attributes.
	_ = os.Chown(path, 1234, 5678)
	hasAttribute := unix.Setxattr(path, "user.note", []byte("kept"), 0) == nil
	var before, after unix.Stat_t
	must(t, unix.Stat(path, &before), safefile.Edit(path, []byte("the old text"), []byte("new")), unix.Stat(path, &after))

	expectOnly(t, path, "new")
	expectOnly(t, link, "new")
	if after.Uid != before.Uid || after.Gid != before.Gid || after.Mode != before.Mode {
		t.Errorf("%+v became %+v", before, after)
	}
	if _, err := unix.Getxattr(path, "user.note", nil); hasAttribute && err != nil {
		t.Errorf("the extended attribute is lost: %v", err)
	}
}

func TestAFailedEditLosesNothing(t *testing.T) {
	var limit unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
	// The first limit stops the backup, and the second the file itself, halfway.
	for _, size := range []uint64{2, 10} {
		path := fileWith(t, "old text")
		must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: limit.Max}))
		err := safefile.Edit(path, []byte("old text"), []byte("a much longer text"))
		must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &limit))
		if !errors.Is(err, unix.EFBIG) {
			t.Errorf("with a limit of %d bytes: got %v", size, err)
		}
		expectOnly(t, path, "old text")
	}
}

func TestEditLeavesAChangedOrReadOnlyFile(t *testing.T) {
	changed, readOnly := fileWith(t, "other"), fileWith(t, "old")
	must(t, os.Chmod(readOnly, 0o444))
	for path, want := range map[string]string{changed: "other", readOnly: "old"} {
		if err := safefile.Edit(path, []byte("old"), []byte("new")); err == nil || !strings.Contains(err.Error(), "left") {
			t.Errorf("got %v", err)
		}
		expectOnly(t, path, want)
	}
}

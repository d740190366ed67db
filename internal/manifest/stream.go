package manifest

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"os"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// maxStreamBytes ends a pipe that has no end. It is a variable for the test.
var maxStreamBytes int64 = 4 << 30

// setStream is setData for what cannot be read twice. A long text goes to a temporary file and not to memory.
func (s *source) setStream(in io.Reader) error {
	start, err := io.ReadAll(io.LimitReader(in, maxCachedBytes))
	switch {
	case err != nil:
		return fmt.Errorf("read %s: %w", s.name, err)
	case len(start) >= 512 && bytes.Count(start[:512], []byte{0}) > 400:
		return fmt.Errorf("%s is not text", s.name)
	case len(start) < maxCachedBytes:
		s.setData(start)
		return nil
	}
	text := io.MultiReader(bytes.NewReader(start), in)
	if s.utf16 = utf16Of(start); s.utf16 != nil {
		text = s.utf16.NewDecoder().Reader(text)
	}
	if s.spool, err = spool(text); err != nil {
		return fmt.Errorf("read %s: %w", s.name, err)
	}
	s.chunks, err = yamldoc.Split(s.spool, s.spool.Size())
	return err
}

// spool copies text to a file that has no name, so that nobody else can open it and nothing is left after a crash.
// The garbage collector closes it.
func spool(text io.Reader) (*io.SectionReader, error) {
	// Unlike os.CreateTemp's, a file of a Root can be removed on Windows while it is open.
	folder, err := os.OpenRoot(os.TempDir())
	if err != nil {
		return nil, noRoom(err)
	}
	defer folder.Close()
	name := "willrun-" + rand.Text()
	file, err := folder.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, noRoom(err)
	}
	var size int64
	if err = folder.Remove(name); err == nil {
		size, err = io.Copy(file, io.LimitReader(text, maxStreamBytes))
	}
	switch {
	case err != nil:
		err = noRoom(err)
	case size == maxStreamBytes:
		err = fmt.Errorf("it is longer than the limit of %d GiB for a pipe: save it to a file", maxStreamBytes>>30)
	default:
		return io.NewSectionReader(file, 0, size), nil
	}
	file.Close()
	return nil, err
}

func noRoom(err error) error {
	return fmt.Errorf("over %d MiB it is kept in %s, and that failed: %w", maxCachedBytes>>20, os.TempDir(), err)
}

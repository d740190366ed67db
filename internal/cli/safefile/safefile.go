// Package safefile writes the command's files so that a failed write, Ctrl-C or SIGTERM loses nothing and leaves no
// partial file. The command runs on Windows too, where renameio does not build.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// ErrInterrupted says that a signal asked the program to end. The file is whole, and the caller should stop.
var ErrInterrupted = errors.New("interrupted")

const tempPattern = ".willrun-*"

// Replace creates or replaces a file in one step, once write has filled it. The file gets exactly the given mode,
// and until then only its owner can read it. A symbolic link to the file stays a link.
func Replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return fmt.Errorf("cannot replace %s, which is not a regular file", path)
		}
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	signals := catchSignals()
	defer signal.Stop(signals)
	temp, err := os.CreateTemp(filepath.Dir(path), tempPattern)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(write(interruptible{temp, signals}), temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if len(signals) > 0 {
		return ErrInterrupted
	}
	return os.Rename(temp.Name(), path)
}

// catchSignals keeps the signals that would end the program in a channel, until signal.Stop.
func catchSignals() chan os.Signal {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	return signals
}

// interruptible is a writer that fails once a signal has come.
type interruptible struct {
	out     io.Writer
	signals chan os.Signal
}

func (w interruptible) Write(data []byte) (int, error) {
	if len(w.signals) > 0 {
		return 0, ErrInterrupted
	}
	return w.out.Write(data)
}

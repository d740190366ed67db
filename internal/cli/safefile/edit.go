package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
)

// Edit changes a user's file from before to after. It writes in place, because a new file would lose the owner, group,
// hard links, ACLs and extended attributes. A backup is on disk meanwhile, and a failed write is undone.
// A read-only file, and one that no longer holds before, is left alone.
func Edit(path string, before, after []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Mode()&0o200 == 0 {
		return fmt.Errorf("%s is left as it is: it is not a file that may be written", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	switch current, err := io.ReadAll(file); {
	case err != nil:
		return err
	case bytes.Equal(current, after):
		// The file was named twice, or also through a link.
		return nil
	case !bytes.Equal(current, before):
		return fmt.Errorf("%s is left as it is: it changed while it was read, or is not valid UTF-16", path)
	}

	signals := catchSignals()
	defer signal.Stop(signals)
	if err := overwriteWithBackup(file, before, after); err != nil {
		return err
	}
	if len(signals) > 0 {
		return ErrInterrupted
	}
	return nil
}

func overwriteWithBackup(file *os.File, before, after []byte) error {
	backup, err := os.CreateTemp(filepath.Dir(file.Name()), tempPattern)
	if err != nil {
		// A file may be writable in a folder that is not.
		backup, err = os.CreateTemp("", tempPattern)
	}
	if err != nil {
		return fmt.Errorf("%s is left as it is: %w", file.Name(), err)
	}
	err = errors.Join(overwrite(backup, before), backup.Close())
	if err == nil {
		err = overwrite(file, after)
		if err != nil && overwrite(file, before) != nil {
			return fmt.Errorf("%w; the file's old text is in %s", err, backup.Name())
		}
	}
	if err != nil {
		err = fmt.Errorf("%s is left as it is: %w", file.Name(), err)
	}
	return errors.Join(err, os.Remove(backup.Name()))
}

// overwrite truncates last, so that the old content's blocks are still there if it must be put back on a full disk.
func overwrite(file *os.File, data []byte) error {
	if _, err := file.WriteAt(data, 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(data))), file.Sync())
}

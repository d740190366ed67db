package manifest

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

const (
	// maxCachedBytes is how much of the input stays in memory between cutting it into chunks and parsing them.
	maxCachedBytes = 24 << 20
	// batchBytes is how much text a core takes at a time.
	batchBytes = 64 << 10
)

// source is one file, or standard input.
type source struct {
	name string
	// optional is set for a file that need not be a manifest, such as one found in a folder.
	optional bool
	also     func(*yamldoc.Node) bool
	// data is the text in UTF-8, or nil if it is read again: from spool if there is one, and else from the file.
	data  []byte
	spool *io.SectionReader
	// utf16 is the file's encoding if it is not UTF-8.
	utf16  encoding.Encoding
	chunks []yamldoc.Chunk

	hints     []kindHint
	hintsOnce sync.Once
	// isManifest says whether some chunk looks like a manifest.
	isManifest     bool
	isManifestOnce sync.Once
}

// utf16Of returns the encoding of a file that starts with UTF-16's byte order mark, as PowerShell's do, or nil.
func utf16Of(start []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(start, []byte{0xff, 0xfe}):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case bytes.HasPrefix(start, []byte{0xfe, 0xff}):
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
	}
	return nil
}

// setData keeps the whole text in memory, and cuts it into chunks.
func (s *source) setData(data []byte) {
	s.utf16 = utf16Of(data)
	if s.utf16 != nil {
		data, _ = s.utf16.NewDecoder().Bytes(data) // Past the mark, it replaces what it cannot read.
	}
	s.data = data
	s.chunks, _ = yamldoc.Split(bytes.NewReader(data), int64(len(data))) // Memory reads without error.
}

func (s *source) open() (*os.File, error) {
	if s.optional {
		// The flag means nothing to a regular file, and spares Go four system calls to set and clear it.
		return os.OpenFile(s.name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	}
	return os.Open(s.name)
}

// load cuts the file into chunks, and keeps its text while the budget lasts.
func (s *source) load(budget *atomic.Int64) error {
	file, err := s.open()
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return s.setStream(file)
	}
	size := info.Size()
	if size > maxCachedBytes {
		var start [2]byte
		if _, err := file.ReadAt(start[:], 0); err != nil {
			return err
		}
		if utf16Of(start[:]) != nil {
			return s.setStream(file)
		}
		s.chunks, err = yamldoc.Split(file, size)
		return err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return fmt.Errorf("read %s: %w", s.name, err)
	}
	s.setData(data)
	s.kindHints() // Now, while the text is in memory and all cores are loading.
	if budget.Add(-size) < 0 && s.utf16 == nil {
		s.data = nil
	}
	return nil
}

// readAt reads again some text that was not kept in memory.
func (s *source) readAt(text []byte, offset int64) error {
	if s.spool != nil {
		_, err := s.spool.ReadAt(text, offset)
		return err
	}
	file, err := s.open()
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.ReadAt(text, offset); err != nil {
		return fmt.Errorf("%s changed while it was read: %w", s.name, err)
	}
	return nil
}

// batch is some chunks that follow each other in one source.
type batch struct {
	*source
	from, to int
}

func (s *source) batches(yield func(batch) bool) {
	for from := 0; from < len(s.chunks); {
		to := from + 1
		for to < len(s.chunks) && s.chunks[to].End-s.chunks[from].Start <= batchBytes {
			to++
		}
		if !yield(batch{s, from, to}) {
			return
		}
		from = to
	}
}

func (b batch) size() int64 { return b.chunks[b.to-1].End - b.chunks[b.from].Start }

// read calls use with the index and the text of each chunk.
// If buffer is not nil, text may be in it, and is then good only until the buffer's next use.
func (b batch) read(buffer []byte, use func(i int, text []byte)) error {
	data, base := b.data, int64(0)
	if data == nil {
		data, base = slices.Grow(buffer[:0], int(b.size()))[:b.size()], b.chunks[b.from].Start
		if err := b.readAt(data, base); err != nil {
			return err
		}
	}
	for i := b.from; i < b.to; i++ {
		start, end := b.chunks[i].Start-base, b.chunks[i].End-base
		use(i, data[start:end:end])
	}
	return nil
}

// holdsManifest reports whether any chunk looks like a manifest.
func (s *source) holdsManifest() bool {
	s.isManifestOnce.Do(func() {
		for b := range s.batches {
			// Each reports an unreadable file.
			_ = b.read(nil, func(i int, text []byte) {
				if !s.isManifest {
					_, s.isManifest = parse(s.name, text, s.chunks[i])
				}
			})
		}
	})
	return s.isManifest
}

// File is an input, for a caller that wants to change it. Two are equal if they are the same input.
type File struct{ source *source }

// Text returns the text that chunks count their offsets in: the file's bytes, unless it is in UTF-16.
func (f File) Text() ([]byte, error) {
	if f.source.data != nil {
		return f.source.data, nil
	}
	if spool := f.source.spool; spool != nil {
		text := make([]byte, spool.Size())
		return text, f.source.readAt(text, 0)
	}
	return os.ReadFile(f.source.name)
}

// Encode returns text in the file's encoding.
func (f File) Encode(text []byte) ([]byte, error) {
	if f.source.utf16 == nil {
		return text, nil
	}
	return f.source.utf16.NewEncoder().Bytes(text)
}

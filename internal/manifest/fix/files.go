package fix

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/redact"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// File is one input with its repairs, which have not been written yet.
type File struct {
	Name string
	// Fixed, Skipped and Errors are as in Result.
	Fixed   []diag.Finding
	Skipped []Skipped
	Errors  int

	source manifest.File
	// changed are the chunks with repairs, until they are joined.
	changed []chunk
	// before and after are read only for a file with something to repair.
	before, after version
	hunks         []hunk
}

// version is the whole text of a file, with the redacted text of the chunks that differ.
type version struct {
	text     []byte
	redacted map[redact.Range][]byte
}

// chunk is one with its repairs.
type chunk struct {
	Result
	name   string
	source manifest.File
	at     yamldoc.Chunk
	// sum is of the text that was repaired.
	sum uint32
	// hunks count their lines from the start of the chunk.
	hunks []hunk
}

// Files works out the repairs of every file that has an object.
func Files(set *manifest.Set, check CheckFunc) (files []*File, err error) {
	err = manifest.EachChunk(set, func(source manifest.File, text []byte, objects []*manifest.Object) chunk {
		_, at := objects[0].Chunk()
		f := fixer{file: objects[0].File, at: at, check: check}
		c := chunk{Result: f.repair(f.stateOf(text, objects)), name: f.file, source: source, at: at}
		if len(c.Fixed) > 0 {
			c.sum, c.hunks = crc32.ChecksumIEEE(text), changedLines(text, c.Text, at)
		}
		return c
	}, func(c chunk) {
		if len(files) == 0 || files[len(files)-1].source != c.source {
			files = append(files, &File{Name: c.name, source: c.source})
		}
		files[len(files)-1].add(c)
	})
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if err := file.join(); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (f *File) add(c chunk) {
	f.Fixed, f.Skipped = append(f.Fixed, c.Fixed...), append(f.Skipped, c.Skipped...)
	f.Errors += c.Errors
	if len(c.Fixed) > 0 {
		c.Fixed, c.Skipped = nil, nil
		f.changed = append(f.changed, c)
	}
}

func (f *File) join() error {
	if len(f.changed) == 0 {
		return nil
	}
	text, err := f.source.Text()
	if err != nil {
		return err
	}
	f.before = version{text, map[redact.Range][]byte{}}
	f.after = version{make([]byte, 0, len(text)+len(text)/8), map[redact.Range][]byte{}}
	var done int64
	var oldLines, newLines int
	for _, c := range f.changed {
		// A long file is read again for this.
		if c.at.End > int64(len(text)) || crc32.ChecksumIEEE(text[c.at.Start:c.at.End]) != c.sum {
			return fmt.Errorf("%s changed while it was read", f.Name)
		}
		between := countLines(text[done:c.at.Start])
		for _, h := range c.hunks {
			h.old.skipped += oldLines + between
			h.new.skipped += newLines + between
			f.addHunk(h)
		}
		oldLines += between + countLines(text[c.at.Start:c.at.End])
		newLines += between + countLines(c.Text)
		f.after.text = append(f.after.text, text[done:c.at.Start]...)
		start := int64(len(f.after.text))
		f.after.text, done = append(f.after.text, c.Text...), c.at.End
		f.before.redacted[redact.Range{Start: c.at.Start, End: c.at.End}] = c.redactedBefore
		f.after.redacted[redact.Range{Start: start, End: int64(len(f.after.text))}] = c.redactedAfter
	}
	f.after.text, f.changed = append(f.after.text, text[done:]...), nil
	return nil
}

func countLines(text []byte) int { return bytes.Count(yamldoc.WithLineFeeds(text), []byte("\n")) }

// Print writes the whole repaired text, in the file's encoding.
func (f *File) Print(out io.Writer) (err error) {
	text := f.after.text
	if len(f.Fixed) == 0 {
		text, err = f.source.Text()
	}
	if err == nil {
		text, err = f.source.Encode(text)
	}
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

// Contents returns the bytes of a file that has repairs, before and after them, in the file's encoding.
func (f *File) Contents() (before, after []byte, err error) {
	before, err = f.source.Encode(f.before.text)
	if err != nil {
		return nil, nil, err
	}
	after, err = f.source.Encode(f.after.text)
	return before, after, err
}

package fix

import (
	"errors"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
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
	chunks []*chunk
	// before and after are the whole text. They are read only for a file with something to repair.
	before, after []byte
}

// chunk is one that may have something to repair.
type chunk struct {
	at     yamldoc.Chunk
	result Result
}

// objectSummary is what the first pass keeps of an object.
type objectSummary struct {
	file       string
	source     manifest.File
	at         yamldoc.Chunk
	repairable bool
	errors     int
}

func summarize(object *manifest.Object, findings []diag.Finding) objectSummary {
	summary := objectSummary{file: object.File, source: object.Source(), repairable: object.Truncated}
	_, summary.at = object.Chunk()
	for _, finding := range findings {
		summary.repairable = summary.repairable || len(finding.Fix) > 0
		if finding.Severity == diag.Error {
			summary.errors++
		}
	}
	return summary
}

// Files works out the repairs of every file that has an object.
func Files(set *manifest.Set, check CheckFunc) ([]*File, error) {
	files, err := findRepairable(set, check)
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		if err := file.start(&group, check); err != nil {
			return nil, errors.Join(err, group.Wait())
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, file := range files {
		file.join()
	}
	return files, nil
}

// findRepairable returns the files with their repairable chunks, and counts the errors of the other chunks.
func findRepairable(set *manifest.Set, check CheckFunc) (files []*File, err error) {
	// counted are the errors of the current chunk so far, which are counted anew if it is repaired.
	var current yamldoc.Chunk
	var counted int
	work := func(object *manifest.Object) objectSummary { return summarize(object, check(object)) }
	err = manifest.Each(set, work, func(object objectSummary) {
		if len(files) == 0 || files[len(files)-1].source != object.source {
			files = append(files, &File{Name: object.file, source: object.source})
			current = yamldoc.Chunk{}
		}
		file := files[len(files)-1]
		if object.at != current {
			current, counted = object.at, 0
		}
		switch {
		case len(file.chunks) > 0 && file.chunks[len(file.chunks)-1].at == current:
		case object.repairable:
			file.chunks = append(file.chunks, &chunk{at: current})
			file.Errors -= counted
		default:
			file.Errors += object.errors
			counted += object.errors
		}
	})
	return files, err
}

func (f *File) start(group *errgroup.Group, check CheckFunc) (err error) {
	if len(f.chunks) == 0 {
		return nil
	}
	f.before, err = f.source.Text()
	if err != nil {
		return err
	}
	for _, c := range f.chunks {
		if c.at.End > int64(len(f.before)) {
			return fmt.Errorf("%s changed while it was read", f.Name)
		}
		group.Go(func() error {
			c.result = Chunk(f.Name, f.before[c.at.Start:c.at.End], c.at, check)
			return nil
		})
	}
	return nil
}

func (f *File) join() {
	var splices []splice
	for _, c := range f.chunks {
		splices = append(splices, splice{start: int(c.at.Start), end: int(c.at.End), text: string(c.result.Text)})
		f.Fixed = append(f.Fixed, c.result.Fixed...)
		f.Skipped = append(f.Skipped, c.result.Skipped...)
		f.Errors += c.result.Errors
	}
	f.after = apply(f.before, splices)
	f.chunks = nil
}

// Print writes the whole repaired text, in the file's encoding.
func (f *File) Print(out io.Writer) (err error) {
	text := f.after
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
	before, err = f.source.Encode(f.before)
	if err != nil {
		return nil, nil, err
	}
	after, err = f.source.Encode(f.after)
	return before, after, err
}

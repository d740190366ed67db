package fix

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/sync/errgroup"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// File is one input with its repairs, which have not been written yet.
type File struct {
	Name string
	// Fixed, Left and Errors are as in Result.
	Fixed, Left []diag.Finding
	Errors      int

	source manifest.File
	chunks []*chunk
	// before and after are the whole text. They are read only for a file with something to repair.
	before, after []byte
}

// chunk is one that has a finding with a repair.
type chunk struct {
	at     yamldoc.Chunk
	result Result
}

// sighting is what the first pass keeps of an object.
type sighting struct {
	name       string
	source     manifest.File
	at         yamldoc.Chunk
	repairable bool
	errors     int
}

// Files works out the repairs of every file that has an object.
func Files(set *manifest.Set, judge Judge) ([]*File, error) {
	var files []*File
	// errorsIn counts the errors of the present chunk, which are counted anew if it is repaired.
	var present yamldoc.Chunk
	var errorsIn int
	err := manifest.Each(set, func(object *manifest.Object) sighting {
		seen := sighting{name: object.File, source: object.Source()}
		_, seen.at = object.Chunk()
		for _, finding := range judge(object) {
			if seen.repairable = seen.repairable || len(finding.Fix) > 0; finding.Severity == diag.Error {
				seen.errors++
			}
		}
		return seen
	}, func(seen sighting) {
		if len(files) == 0 || files[len(files)-1].source != seen.source {
			files, present = append(files, &File{Name: seen.name, source: seen.source}), yamldoc.Chunk{}
		}
		file := files[len(files)-1]
		if seen.at != present {
			present, errorsIn = seen.at, 0
		}
		switch {
		case len(file.chunks) > 0 && file.chunks[len(file.chunks)-1].at == present:
		case seen.repairable:
			file.chunks, file.Errors = append(file.chunks, &chunk{at: present}), file.Errors-errorsIn
		default:
			file.Errors, errorsIn = file.Errors+seen.errors, errorsIn+seen.errors
		}
	})
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		if err = file.start(&group, judge); err != nil {
			break
		}
	}
	if err := errors.Join(err, group.Wait()); err != nil {
		return nil, err
	}
	for _, file := range files {
		file.join()
	}
	return files, nil
}

func (f *File) start(group *errgroup.Group, judge Judge) (err error) {
	if len(f.chunks) == 0 {
		return nil
	}
	if f.before, err = f.source.Text(); err != nil {
		return err
	}
	for _, p := range f.chunks {
		if p.at.End > int64(len(f.before)) {
			return fmt.Errorf("%s changed while it was read", f.Name)
		}
		group.Go(func() error {
			p.result = Chunk(f.Name, f.before[p.at.Start:p.at.End], p.at, judge)
			return nil
		})
	}
	return nil
}

func (f *File) join() {
	var splices []splice
	for _, p := range f.chunks {
		splices = append(splices, splice{start: int(p.at.Start), end: int(p.at.End), text: string(p.result.Text)})
		f.Fixed, f.Left, f.Errors = append(f.Fixed, p.result.Fixed...), append(f.Left, p.result.Left...), f.Errors+p.result.Errors
	}
	f.after, f.chunks = apply(f.before, splices), nil
}

// Diff returns the repairs as a unified diff, with Secrets' values left out and control characters spelled as escapes.
func (f *File) Diff() string {
	const standIn = "# (a line of a Secret)"
	name := diag.Printable(filepath.ToSlash(f.Name))
	var out strings.Builder
	for line := range strings.Lines(string(diff.Diff(name, manifest.HideSecrets(f.before, standIn), name, manifest.HideSecrets(f.after, standIn)))) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		parts := strings.Split(text, "\t")
		for i, part := range parts {
			parts[i] = diag.Printable(part)
		}
		out.WriteString(strings.Replace(strings.Join(parts, "\t"), `\ufeff`, yamldoc.BOM, 1) + line[len(text):])
	}
	return out.String()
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

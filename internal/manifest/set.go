package manifest

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Stdin is the File of objects that came on standard input.
const Stdin = "<stdin>"

// Options say what Open leaves out.
type Options struct {
	// Exclude, when set, is asked about each file and folder.
	Exclude func(path string) bool
	// ManifestsOnly skips a named file that is no manifest, as is done in folders.
	ManifestsOnly bool
	// Also, when set, is asked about each document of a file that would be skipped, and keeps it by returning true.
	Also func(root *yamldoc.Node) bool
}

// Set is the input of one run, cut into documents but not yet parsed.
type Set struct {
	sources    []*source
	unrendered []Unrendered
	// files and skipped are counted by Each.
	files, skipped int
}

// Open finds the documents in files, folders and "-", which is stdin.
func Open(paths []string, stdin io.Reader, options Options) (*Set, error) {
	set := &Set{}
	exclude := options.Exclude
	if exclude == nil {
		exclude = func(string) bool { return false }
	}
	var files []*source
	for i, path := range paths {
		var err error
		before := len(set.sources)
		switch {
		case path == "-" && stdin != nil:
			if !slices.Contains(paths[:i], "-") {
				set.sources = append(set.sources, &source{name: Stdin})
				err = set.sources[before].setStream(stdin)
			}
		case !exclude(path):
			err = set.add(path, exclude)
			files = append(files, set.sources[before:]...)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		file.optional, file.also = file.optional || options.ManifestsOnly, options.Also
	}
	if len(set.sources) == 0 && len(set.unrendered) > 0 && !options.ManifestsOnly {
		return nil, errors.New(diag.Printable(set.unrendered[0].String()))
	}
	return set, loadAll(files)
}

func (s *Set) add(path string, exclude func(string) bool) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return s.walk(path, exclude)
	}
	if found, ok := unrendered(filepath.Dir(path), filepath.Base(path)); ok {
		s.unrendered = append(s.unrendered, found)
	} else {
		s.sources = append(s.sources, &source{name: path})
	}
	return nil
}

func loadAll(files []*source) error {
	var budget atomic.Int64
	budget.Store(maxCachedBytes)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(files, 32) {
		group.Go(func() error {
			for _, file := range some {
				if err := file.load(&budget); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// FromBytes returns the set of one file's content, which it keeps and does not change.
func FromBytes(name string, data []byte) *Set {
	file := &source{name: name}
	file.setData(data)
	return &Set{sources: []*source{file}}
}

// Files returns how many files were read as manifests, once Each has returned.
func (s *Set) Files() int { return s.files }

// Skipped returns how many files in folders were no manifests, once Each has returned.
func (s *Set) Skipped() int { return s.skipped }

// Unrendered returns the charts and kustomizations that were left out, for the user to be told.
func (s *Set) Unrendered() []Unrendered { return s.unrendered }

// Documents returns about how many objects there are, without parsing them.
func (s *Set) Documents() (count int) {
	for _, file := range s.sources {
		count += len(file.chunks)
	}
	return count
}

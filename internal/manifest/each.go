package manifest

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Each calls work for every object, on all cores, and emit with each result, in input order on the caller's goroutine.
// Only a few objects are in memory at a time. The error is that of a file that can no longer be read,
// or a panic of work.
func Each[R any](set *Set, work func(*Object) R, emit func(R)) error {
	return each(set, 0, perObject((*source).objects, func(o *Object) R {
		o.decode()
		return work(o)
	}), emit)
}

// EachInOrder is Each for a caller with no work to do in parallel.
func EachInOrder(set *Set, use func(*Object)) error {
	return Each(set, func(o *Object) *Object { return o }, use)
}

// EachRaw is Each for a caller that decodes what it needs from JSON. Value is nil, and where the file is JSON,
// nothing has been looked at but apiVersion and kind. The object is good only until work returns.
func EachRaw[R any](set *Set, work func(*Object) R, emit func(R)) error {
	return each(set, batchBytes, perObject((*source).rawObjects, work), emit)
}

// EachChunk is Each for a caller that changes the text. For each chunk that has objects, work gets them as from
// ReadChunk, and the text as it is in the file.
func EachChunk[R any](set *Set, work func(file File, text []byte, objects []*Object) R, emit func(R)) error {
	return each(set, 0, func(results []R, s *source, i int, text []byte) []R {
		if objects := s.objects(i, text); len(objects) > 0 {
			return append(results, work(File{s}, text, decodeWhole(objects)))
		}
		return results
	}, emit)
}

// chunkWork appends the results for the chunk with an index in a source.
type chunkWork[R any] func(results []R, s *source, i int, text []byte) []R

func perObject[R any](objects func(s *source, i int, text []byte) []*Object, work func(*Object) R) chunkWork[R] {
	return func(results []R, s *source, i int, text []byte) []R {
		for _, object := range objects(s, i, text) {
			results = append(results, work(object))
		}
		return results
	}
}

// objects parses a chunk, and returns nothing for one of a file that is no manifest.
func (s *source) objects(i int, data []byte) []*Object {
	objects, isManifest := parse(s.name, data, s.chunks[i])
	wanted := isManifest || s.also != nil && len(objects) > 0 && s.also(objects[0].Tree().Root)
	if s.optional && !wanted && (len(s.chunks) == 1 || !s.holdsManifest()) {
		return nil
	}
	if i > 0 && len(objects) > 0 && objects[0].AnyCase {
		for _, job := range objects {
			job.report(RuleIgnoredText, "", job.node,
				"armadactl reads only the first document of a file, so this job is not submitted").
				Helpf("move it to the first document's jobs, or to a file of its own")
		}
	}
	return objects
}

func (s *source) rawObjects(i int, data []byte) []*Object {
	if at := s.chunks[i]; at.JSON && at.Problem == nil {
		header := itemHeader(yamldoc.HeaderOf(data), at.List)
		if kind := kinds.Find(header.APIVersion, header.Kind); kind != nil && header.APIVersion != "" {
			return []*Object{{
				File: s.name, Line: at.Line, APIVersion: header.APIVersion, Kind: header.Kind,
				Type: kind, JSON: data, text: &chunkText{bytes: data, at: at},
			}}
		}
	}
	return s.objects(i, data)
}

// task is enough text to be worth handing to another core: one batch of a long file, or many short files.
type task[R any] struct {
	batches []batch
	results []R
	// withObjects are the sources that had an object.
	withObjects []*source
	err         error
	done        chan struct{}
}

func tasksOf[R any](set *Set) (tasks []*task[R]) {
	room := int64(0)
	for _, file := range set.sources {
		for b := range file.batches {
			if room < b.size() {
				tasks = append(tasks, &task[R]{done: make(chan struct{})})
				room = batchBytes
			}
			last := tasks[len(tasks)-1]
			last.batches = append(last.batches, b)
			room -= b.size()
		}
	}
	return tasks
}

func (t *task[R]) run(buffer []byte, work chunkWork[R]) {
	defer close(t.done)
	// No caller could recover on this goroutine, and one of them is a server.
	defer func() {
		if cause := recover(); cause != nil {
			t.err = fmt.Errorf("a fault in willrun: %v\n%s", cause, debug.Stack())
		}
	}()
	for _, b := range t.batches {
		before := len(t.results)
		t.err = b.read(buffer, func(i int, text []byte) {
			t.results = work(t.results, b.source, i, text)
			// On few cores the GC runs only when a worker yields, and pointer writes are slower until it is done.
			runtime.Gosched()
		})
		if t.err != nil {
			return
		}
		if len(t.results) > before {
			t.withObjects = append(t.withObjects, b.source)
		}
	}
}

// each gives every worker a buffer of bufferSize bytes to read into again and again.
func each[R any](set *Set, bufferSize int, work chunkWork[R], emit func(R)) error {
	tasks := tasksOf[R](set)
	cores := min(runtime.GOMAXPROCS(0), len(tasks))
	ahead := 4 * cores
	queue := make(chan *task[R], ahead)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(queue)
	for range cores {
		workers.Go(func() {
			buffer := make([]byte, bufferSize)
			for t := range queue {
				t.run(buffer, work)
			}
		})
	}

	set.skipped = 0
	for _, file := range set.sources {
		if file.optional {
			set.skipped++
		}
	}
	var latest *source
	for i, queued := 0, 0; i < len(tasks); i++ {
		for ; queued < min(i+ahead, len(tasks)); queued++ {
			queue <- tasks[queued]
		}
		t := tasks[i]
		<-t.done
		tasks[i] = nil // Frees its results.
		if t.err != nil {
			return t.err
		}
		for _, result := range t.results {
			emit(result)
		}
		for _, file := range t.withObjects {
			if file != latest && file.optional {
				set.skipped--
			}
			latest = file
		}
	}
	set.files = len(set.sources) - set.skipped
	return nil
}

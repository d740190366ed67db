// Package snapshot reads and writes the files that describe a cluster.
package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/workload"
)

// Read loads a cluster from files, folders or "-": a snapshot, what "kubectl get" or a cloud's tool printed, or what
// a person wrote. An object replaces one with the same name from an earlier path.
func Read(paths ...string) (*cluster.View, error) {
	r := newReader()
	if err := r.readPaths(paths); err != nil {
		return nil, err
	}
	view, err := r.view()
	if errors.Is(err, errNoCluster) {
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), err)
	}
	return view, err
}

func (r *reader) readPaths(paths []string) error {
	for _, path := range paths {
		set, err := manifest.Open([]string{path}, os.Stdin, manifest.Options{Also: cloudpools.Recognizes})
		if err != nil {
			return err
		}
		r.places = nil
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			r.places = map[identity]place{}
		}
		if err := r.read(set); errors.Is(err, errEmpty) {
			return fmt.Errorf("%s: %w", path, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

var errEmpty = errors.New("there is no object to describe a cluster")

// ReadSet is Read for input that is open already.
func ReadSet(set *manifest.Set) (*cluster.View, error) {
	r := newReader()
	if err := r.read(set); err != nil {
		return nil, err
	}
	return r.view()
}

type reader struct {
	decoder fastDecoder
	store   *cluster.Store
	guess   *coverageGuess
	header  *header
	objects int
	pools   Pools
	// lastFile is that of the object before.
	lastFile string

	// places has where each object is, while a folder is read: there only the files' names decide which one counts.
	places     map[identity]place
	duplicates int

	classes []*schedulingv1.PriorityClass
	// withoutPriority are the pods that have not been through the admission that turns a class into a priority.
	withoutPriority []*cluster.Pod
	// parameters says which of the ConfigMaps get their values back.
	parameters cluster.Parameters
	values     map[*corev1.ConfigMap]map[string]string
	remarks    []string
	err        error
}

type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func newReader() *reader {
	return &reader{store: cluster.NewStore(), guess: newCoverageGuess(), values: map[*corev1.ConfigMap]map[string]string{}}
}

func (r *reader) read(set *manifest.Set) error {
	before := r.objects
	if err := manifest.EachRaw(set, r.decode, r.add); err != nil {
		return err
	}
	if r.err == nil && r.objects == before {
		return errEmpty
	}
	return r.err
}

// add runs in input order, so that of two objects with one name the later stays.
func (r *reader) add(e entry) {
	r.objects++
	if r.err == nil {
		r.err = e.err
	}
	if r.err != nil {
		return
	}
	startsFile := e.dump.file != r.lastFile
	r.lastFile = e.dump.file
	if e.pools != nil {
		r.err = r.pools.add(&e, startsFile)
		return
	}
	if e.header != nil {
		if r.header != nil {
			r.err = fmt.Errorf("%s and %s are both snapshots, and a cluster has only one", r.header.file, e.header.file)
		}
		r.header = e.header
		return
	}
	if r.header != nil && r.header.file == e.dump.file {
		r.header.count(&e)
	}
	r.guess.add(e.objectInfo)
	r.remarks = append(r.remarks, e.warnings...)
	if r.places != nil && e.kind != nil {
		r.noteDuplicate(&e)
	}
	r.put(&e)
}

// maxDuplicates is how many objects that are there twice are named.
const maxDuplicates = 10

func (r *reader) noteDuplicate(e *entry) {
	id, here := identity{e.kind, e.namespace, e.name}, place{e.dump.file, e.line}
	earlier, twice := r.places[id]
	r.places[id] = here
	if !twice {
		return
	}
	r.duplicates++
	if r.duplicates <= maxDuplicates {
		name := strings.TrimPrefix(e.namespace+"/"+e.name, "/")
		r.remarks = append(r.remarks,
			fmt.Sprintf("the cluster has %s %s twice: %s replaces %s", e.kind.Kind, name, here, earlier))
	}
}

func (r *reader) put(e *entry) {
	switch {
	case e.pod != nil:
		r.store.PutPod(e.pod)
		if e.object != nil {
			r.store.PutWhole(e.object)
		}
		if e.lacksPriority {
			r.withoutPriority = append(r.withoutPriority, e.pod)
		}
	case e.node != nil:
		r.store.PutNode(e.node)
	case e.object != nil:
		r.store.Put(e.object)
		r.parameters.Add(e.object)
		if len(e.values) > 0 {
			r.values[e.object.(*corev1.ConfigMap)] = e.values
		}
		if class, ok := e.object.(*schedulingv1.PriorityClass); ok {
			r.classes = append(r.classes, class)
		}
	}
}

func (r *reader) view() (*cluster.View, error) {
	switch {
	case r.header != nil:
		if err := r.header.checkIsWhole(); err != nil {
			return nil, err
		}
		r.header.apply(r.store)
	case r.objects == r.pools.documents:
		// Pools alone stand for a cluster at zero nodes, and say nothing of its other objects.
		r.store.Cover(kinds.For[corev1.Node](), cluster.Coverage{All: true})
		r.store.Cover(kinds.For[corev1.Pod](), cluster.Coverage{All: true})
	default:
		r.guess.hasPools = r.pools.documents > 0
		if err := r.guess.checkIsCluster(); err != nil {
			return nil, err
		}
		r.guess.apply(r.store)
	}
	r.guess.applyGaps(r.store)
	r.resolvePriorities()
	for configMap, values := range r.values {
		if r.parameters.Mark(configMap) {
			maps.Copy(configMap.Data, values)
		}
	}
	if more := r.duplicates - maxDuplicates; more > 0 {
		r.remarks = append(r.remarks, fmt.Sprintf("the cluster has %d more objects twice", more))
	}
	view, err := r.pools.Over(r.store)
	if err != nil {
		return nil, err
	}
	view.Remarks = r.remarks
	return view, nil
}

// resolvePriorities gives pods written by hand the priority that the API server would have.
func (r *reader) resolvePriorities() {
	values := maps.Clone(workload.SystemPriorities)
	for _, class := range r.classes {
		values[class.Name] = class.Value
		if least, ok := values[""]; class.GlobalDefault && (!ok || class.Value < least) {
			values[""] = class.Value
		}
	}
	for _, pod := range r.withoutPriority {
		pod.Priority = values[pod.PriorityClass]
	}
}

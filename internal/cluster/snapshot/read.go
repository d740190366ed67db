// Package snapshot reads and writes the files that describe a cluster.
package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"sync"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/workload"
)

// Read loads a cluster from a file, a folder or "-": a snapshot, what "kubectl get" printed, or what a person wrote.
func Read(path string) (*cluster.View, error) {
	set, err := manifest.Open([]string{path}, os.Stdin, manifest.Options{})
	if err != nil {
		return nil, err
	}
	view, err := ReadSet(set)
	if errors.Is(err, errEmpty) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return view, err
}

var errEmpty = errors.New("there is no object to describe a cluster")

// ReadSet is Read for input that is open already.
func ReadSet(set *manifest.Set) (*cluster.View, error) {
	r := &reader{store: cluster.NewStore(), census: newCensus()}
	if err := manifest.EachRaw(set, r.decode, r.add); err != nil {
		return nil, err
	}
	if r.err != nil {
		return nil, r.err
	}
	if r.census.objects == 0 {
		return nil, errEmpty
	}
	r.resolvePriorities()
	if r.header == nil {
		r.census.cover(r.store)
	} else if err := r.header.apply(r.store, r.census.objects-1); err != nil {
		return nil, err
	}
	view := r.store.View()
	view.Remarks = r.slips
	return view, nil
}

type reader struct {
	// resources maps the JSON of a container's resources to what it decodes into: a cluster has few that differ.
	resources sync.Map

	store   *cluster.Store
	census  *census
	header  *header
	classes []*schedulingv1.PriorityClass
	// unranked pods have not been through the admission that turns a class into a priority.
	unranked []*cluster.Pod
	slips    []string
	err      error
}

// entry is what is kept of one object: a pod, a node, another object, or only that it was there.
type entry struct {
	sighting
	pod      *cluster.Pod
	unranked bool
	node     *cluster.Node
	object   kinds.Object
	header   *header
	slips    []string
	err      error
}

func located(o *manifest.Object, finding *diag.Finding) error {
	message := fmt.Sprintf("%s:%d: %s", o.File, max(finding.Span.Line, o.Line), finding.Message)
	if finding.Help != "" {
		message += " (" + finding.Help + ")"
	}
	return errors.New(diag.Printable(message))
}

// firstError returns the first finding that leaves the cluster in doubt. Unknown fields do not: it may be newer than we are.
func firstError(o *manifest.Object, findings []diag.Finding) error {
	for i, finding := range findings {
		switch finding.Rule {
		case manifest.RuleUnknownField, manifest.RuleMaybeNewerField, manifest.RuleRemovedAPI, manifest.RuleTemplateLeftover:
		case manifest.RuleDuplicateKey:
			// At the top level it is a missing "---", which has lost an object.
			if finding.Path == "apiVersion" || finding.Path == "kind" || finding.Path == "metadata" || finding.Path == "items" {
				return located(o, &findings[i])
			}
		default:
			return located(o, &findings[i])
		}
	}
	return nil
}

// decode runs on all cores.
func (r *reader) decode(o *manifest.Object) (e entry) {
	e.sighting = sighting{dump: dump{o.File, o.ListLine()}}
	if isHeader(o) {
		e.header, e.err = readHeader(o)
		return e
	}
	if e.err = firstError(o, o.Findings); e.err != nil {
		return e
	}
	if o.Type == nil {
		e.unreadable = sameKindInAnotherVersion(o)
		return e
	}
	if !o.Type.Is(kinds.Listed|kinds.Workload|kinds.RetainedFromFile) && o.Type != kinds.For[corev1.Event]() || o.Type.Resource == "" {
		return e
	}
	object := r.decodeQuickly(o)
	if object == nil {
		object = o.Type.New()
		if e.err = firstError(o, o.DecodeInto(object, kinds.Partial)); e.err != nil {
			return e
		}
	}
	if object.GetName() == "" {
		e.err = located(o, &diag.Finding{Message: "this " + o.Kind + " has no metadata.name"})
		return e
	}
	if o.Type.Is(kinds.ClusterScoped) {
		object.SetNamespace("")
	} else if object.GetNamespace() == "" {
		object.SetNamespace(corev1.NamespaceDefault)
	}
	object.SetManagedFields(nil)
	object = o.Type.Current(object)
	e.kind, e.namespace, e.stored = kinds.Of(object), object.GetNamespace(), object.GetResourceVersion() != ""
	if !e.stored {
		e.slips = slips(o)
	}
	e.keep(object)
	return e
}

// handWrittenLines bounds the search for slips, which is slow, to files that a person may have typed.
const handWrittenLines = 2000

// slips returns a remark on each unknown field. In a file written by hand it is more likely misspelt than new.
func slips(o *manifest.Object) (remarks []string) {
	if o.Line > handWrittenLines || o.ListLine() > 0 {
		return nil
	}
	for _, finding := range o.DecodeInto(o.Type.New(), o.Type.Traits) {
		if finding.Rule == manifest.RuleUnknownField || finding.Rule == manifest.RuleMaybeNewerField {
			remarks = append(remarks, "ignored in the cluster: "+located(o, &finding).Error())
		}
	}
	return remarks
}

func (e *entry) keep(object kinds.Object) {
	switch object := object.(type) {
	case *corev1.Pod:
		e.pod, e.unranked = cluster.NewPod(object), object.Spec.Priority == nil
		if object.Annotations[wholeAnnotation] == "" {
			return
		}
	case *corev1.Node:
		e.node = cluster.NewNode(object)
		return
	case *corev1.ConfigMap:
		cluster.KeepKeysOnly(object)
	case *corev1.Secret:
		keepSecretKeys(object)
	}
	e.object = object
}

func keepSecretKeys(secret *corev1.Secret) {
	keys := map[string][]byte{}
	for key := range secret.Data {
		keys[key] = []byte{}
	}
	for key := range secret.StringData {
		keys[key] = []byte{}
	}
	secret.Data, secret.StringData = keys, nil
	// Tools copy the data into annotations.
	if cluster.KeysKnown(secret) {
		secret.Annotations = nil
	}
}

// add runs in input order, so that of two objects with one name the later stays.
func (r *reader) add(e entry) {
	if r.err == nil {
		r.err = e.err
	}
	r.census.count(e.sighting)
	r.slips = append(r.slips, e.slips...)
	switch {
	case e.header != nil:
		if r.header != nil && r.err == nil {
			r.err = fmt.Errorf("%s and %s are both snapshots, and a cluster has only one", r.header.file, e.header.file)
		}
		r.header = e.header
	case e.pod != nil:
		r.store.PutPod(e.pod)
		if e.object != nil {
			r.store.PutWhole(e.object)
		}
		if e.unranked {
			r.unranked = append(r.unranked, e.pod)
		}
	case e.node != nil:
		r.store.PutNode(e.node)
	case e.object != nil:
		r.store.Put(e.object)
		if class, ok := e.object.(*schedulingv1.PriorityClass); ok {
			r.classes = append(r.classes, class)
		}
	}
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
	for _, pod := range r.unranked {
		pod.Priority = values[pod.PriorityClass]
	}
}

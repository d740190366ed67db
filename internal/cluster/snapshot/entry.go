package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/strip"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// entry is what is kept of one object of a cluster file: a pod, a node, another object, or only that it was there.
type entry struct {
	objectInfo
	name string
	line int

	pod           *cluster.Pod
	lacksPriority bool
	node          *cluster.Node
	object        kinds.Object
	header        *header
	isTrailer     bool
	pools         *cloudpools.Description
	// afterSeparator is set for pools in a YAML document that "---" precedes.
	afterSeparator bool
	// values are the short ones of a ConfigMap, in case an admission policy reads them.
	values map[string]string

	warnings []string
	err      error
}

// decode runs on all cores.
func (r *reader) decode(o *manifest.Object) (e entry) {
	e.dump, e.line = dump{o.File, o.ListLine()}, o.Line
	switch {
	case isHeader(o):
		e.header, e.err = readHeader(o)
	case isTrailer(o):
		e.isTrailer = true
	case o.APIVersion == "v1" && o.Kind == "Status":
		e.err = errorAt(o, &diag.Finding{
			Message: "this is the API server's answer to a request that failed, and no object of a cluster",
			Help:    "mend what its message says, and save the list again",
		})
	case isAboutPools(o):
		e.err = e.readPools(o)
	default:
		e.gap = gapAt(o)
		e.err = r.decodeObject(o, &e)
	}
	return e
}

func isKept(kind *kinds.Kind) bool {
	if kind == nil || kind.Resource == "" {
		return false
	}
	return kind.Is(kinds.Listed|kinds.Workload|kinds.RetainedFromFile) || kind == kinds.For[corev1.Event]()
}

func (r *reader) decodeObject(o *manifest.Object, e *entry) error {
	if err := firstError(o, o.Findings); err != nil || !isKept(o.Type) {
		return err
	}
	object := r.decoder.decode(o.Type, o.JSON)
	if object == nil {
		object = o.Type.New()
		if err := firstError(o, o.DecodeInto(object, kinds.Partial)); err != nil {
			return err
		}
	}
	if object.GetName() == "" {
		return errorAt(o, &diag.Finding{Message: "this " + o.Kind + " has no metadata.name"})
	}
	if o.Type.Is(kinds.ClusterScoped) {
		object.SetNamespace("")
	} else if object.GetNamespace() == "" {
		object.SetNamespace(corev1.NamespaceDefault)
	}
	object.SetManagedFields(nil)
	object = o.Type.Current(object)

	e.kind, e.namespace, e.name = kinds.Of(object), object.GetNamespace(), object.GetName()
	e.fromServer = isFromServer(object, e.dump.listLine > 0)
	if !e.fromServer {
		e.warnings = unknownFieldWarnings(o)
	}
	e.keep(object)
	return nil
}

func errorAt(o *manifest.Object, finding *diag.Finding) error {
	message := fmt.Sprintf("%s:%d: %s", o.File, max(finding.Span.Line, o.Line), finding.Message)
	if finding.Help != "" {
		message += " (" + finding.Help + ")"
	}
	return errors.New(diag.Printable(message))
}

// firstError returns the first finding that leaves the cluster in doubt.
// An unknown field does not, since the cluster may be newer than we are.
func firstError(o *manifest.Object, findings []diag.Finding) error {
	for i, finding := range findings {
		switch finding.Rule {
		case manifest.RuleUnknownField, manifest.RuleMaybeNewerField, manifest.RuleRemovedAPI:
		case manifest.RuleTemplateLeftover:
		case manifest.RuleDuplicateKey:
			// At the top level it is a missing "---", which has lost an object.
			if slices.Contains([]string{"apiVersion", "kind", "metadata", "items"}, finding.Path) {
				return errorAt(o, &findings[i])
			}
		default:
			return errorAt(o, &findings[i])
		}
	}
	return nil
}

// maxHandWrittenLines bounds the search for unknown fields, which is slow, to files that a person may have typed.
const maxHandWrittenLines = 2000

// unknownFieldWarnings names each unknown field. In a file written by hand it is more likely a typo than new.
func unknownFieldWarnings(o *manifest.Object) (warnings []string) {
	if o.Line > maxHandWrittenLines || o.ListLine() > 0 {
		return nil
	}
	for _, finding := range o.DecodeInto(o.Type.New(), o.Type.Traits) {
		if finding.Rule == manifest.RuleUnknownField || finding.Rule == manifest.RuleMaybeNewerField {
			warnings = append(warnings, "ignored in the cluster: "+errorAt(o, &finding).Error())
		}
	}
	return warnings
}

// maxParameterBytes keeps the files that most ConfigMaps hold out of memory.
const maxParameterBytes = 4096

func (e *entry) keep(object kinds.Object) {
	switch object := object.(type) {
	case *corev1.Pod:
		e.pod = cluster.NewPod(object)
		e.lacksPriority = object.Spec.Priority == nil
		if object.Annotations[wholeAnnotation] == "" {
			return
		}
	case *corev1.Node:
		e.node = cluster.NewNode(object)
		return
	case *corev1.ConfigMap:
		e.values = maps.Clone(object.Data)
		maps.DeleteFunc(e.values, func(_, text string) bool { return len(text) > maxParameterBytes })
		strip.ConfigMapValues(object)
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

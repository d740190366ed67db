package gpu

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var missingConfig = &rules.Rule{
	Name: "missing-secret-or-configmap", Severity: diag.Warning,
	Doc: "The pods need a Secret, a ConfigMap or a key in one that is not there. " +
		"They are placed, and hold their GPUs without starting until it appears.",
	Example: "env:\n  - name: HF_TOKEN\n    valueFrom:\n      secretKeyRef: {name: hf-token, key: token}",
	CheckPods: func(p *rules.PodPass) {
		if p.Workload.ManagedExternally() {
			return
		}
		pod := &p.Set.Pod.Spec
		for container := range workload.Containers(pod) {
			checkEnvSources(p, container)
		}
		for i := range pod.Volumes {
			checkVolumeSources(p, &pod.Volumes[i], i)
		}
	},
}

// reference is a pod's use of a Secret or ConfigMap. Its paths are made only for a finding.
type reference struct {
	secret   bool
	name     string
	optional *bool
	// at is the path of the reference, and nameField that of the name within it.
	at        func() *field.Path
	nameField string
	// key is that of a variable, and items are those of a volume.
	key   string
	items []corev1.KeyToPath
}

func checkEnvSources(p *rules.PodPass, container workload.Container) {
	for i := range container.Env {
		from := container.Env[i].ValueFrom
		if from == nil {
			continue
		}
		at := func(name string) func() *field.Path {
			return func() *field.Path { return container.Path().Child("env").Index(i).Child("valueFrom", name) }
		}
		if ref := from.SecretKeyRef; ref != nil {
			reference{true, ref.Name, ref.Optional, at("secretKeyRef"), "name", ref.Key, nil}.check(p)
		} else if ref := from.ConfigMapKeyRef; ref != nil {
			reference{false, ref.Name, ref.Optional, at("configMapKeyRef"), "name", ref.Key, nil}.check(p)
		}
	}
	for i, from := range container.EnvFrom {
		at := func(name string) func() *field.Path {
			return func() *field.Path { return container.Path().Child("envFrom").Index(i).Child(name) }
		}
		if ref := from.SecretRef; ref != nil {
			reference{true, ref.Name, ref.Optional, at("secretRef"), "name", "", nil}.check(p)
		} else if ref := from.ConfigMapRef; ref != nil {
			reference{false, ref.Name, ref.Optional, at("configMapRef"), "name", "", nil}.check(p)
		}
	}
}

func checkVolumeSources(p *rules.PodPass, volume *corev1.Volume, i int) {
	at := func(name string) func() *field.Path {
		return func() *field.Path { return specPath.Child("volumes").Index(i).Child(name) }
	}
	if ref := volume.Secret; ref != nil {
		reference{true, ref.SecretName, ref.Optional, at("secret"), "secretName", "", ref.Items}.check(p)
	} else if ref := volume.ConfigMap; ref != nil {
		reference{false, ref.Name, ref.Optional, at("configMap"), "name", "", ref.Items}.check(p)
	} else if volume.Projected != nil {
		for j, source := range volume.Projected.Sources {
			at := func(name string) func() *field.Path {
				return func() *field.Path { return at("projected")().Child("sources").Index(j).Child(name) }
			}
			if ref := source.Secret; ref != nil {
				reference{true, ref.Name, ref.Optional, at("secret"), "name", "", ref.Items}.check(p)
			} else if ref := source.ConfigMap; ref != nil {
				reference{false, ref.Name, ref.Optional, at("configMap"), "name", "", ref.Items}.check(p)
			}
		}
	}
}

// madeByOperator reports whether a name is one that Kubernetes, the MPI operators or Volcano's plugins will create.
func madeByOperator(p *rules.PodPass, name string) bool {
	suffix, isChild := strings.CutPrefix(name, p.Object.GetName())
	return name == "kube-root-ca.crt" || isChild && !p.Kind.Is(kinds.Builtin) &&
		slices.Contains([]string{"-ssh", "-config", "-svc", "-mpi-ssh-auth", "-mpi-hostfile"}, suffix) &&
		(p.Kind.Kind == "MPIJob" || suffix != "-config")
}

func (r reference) check(p *rules.PodPass) {
	if ptr.Deref(r.optional, false) || r.name == "" || madeByOperator(p, r.name) {
		return
	}
	kind, object, presence := r.find(p)
	if presence == cluster.Absent && !p.Workload.Creates(kind.Kind, r.name) {
		finding := p.Report(r.at().Child(r.nameField),
			"namespace %s has no %s %q, so the pods would not start", p.Namespace, kind.Kind, r.name).
			SuggestCreating()
		var names []string
		for _, other := range p.Cluster.Objects(kind, p.Namespace) {
			names = append(names, other.GetName())
		}
		finding.Suggest(r.name, names)
	}
	if presence != cluster.Present || r.key == "" && len(r.items) == 0 || !cluster.KeysKnown(object) {
		return
	}
	checkKey := func(key string, at func() *field.Path) {
		if key == "" || hasKey(object, key) ||
			cluster.DerivedFromSetup(p.Cluster, keysInInputs)[inputKey{kind, p.Namespace, r.name, key}] {
			return
		}
		// One that is empty is most often filled in by a controller.
		if keys := keysOf(object); len(keys) > 0 {
			p.Report(at().Child("key"), "the %s %q has no key %q, so the pods would not start", kind.Kind, r.name, key).
				Helpf("use one that exists: %s", diag.Choice(keys)).Suggest(key, keys)
		}
	}
	checkKey(r.key, r.at)
	for i, item := range r.items {
		checkKey(item.Key, func() *field.Path { return r.at().Child("items").Index(i) })
	}
}

func (r reference) find(p *rules.PodPass) (*kinds.Kind, kinds.Object, cluster.Presence) {
	if r.secret {
		secret, presence := cluster.Get[corev1.Secret](p.Cluster, p.Namespace, r.name)
		return kinds.For[corev1.Secret](), secret, presence
	}
	configMap, presence := cluster.Get[corev1.ConfigMap](p.Cluster, p.Namespace, r.name)
	return kinds.For[corev1.ConfigMap](), configMap, presence
}

type inputKey struct {
	kind                 *kinds.Kind
	namespace, name, key string
}

// keysInInputs has the keys of every checked object,
// since files that are never applied together may each bring one of the same name.
func keysInInputs(view *cluster.View) map[inputKey]bool {
	found := map[inputKey]bool{}
	for _, kind := range []*kinds.Kind{kinds.For[corev1.Secret](), kinds.For[corev1.ConfigMap]()} {
		for _, object := range view.Inputs(kind) {
			for _, key := range keysOf(object) {
				found[inputKey{kind, object.GetNamespace(), object.GetName(), key}] = true
			}
		}
	}
	return found
}

func keysOf(object kinds.Object) (keys []string) {
	switch object := object.(type) {
	case *corev1.Secret:
		keys = slices.AppendSeq(slices.Collect(maps.Keys(object.Data)), maps.Keys(object.StringData))
	case *corev1.ConfigMap:
		keys = slices.AppendSeq(slices.Collect(maps.Keys(object.Data)), maps.Keys(object.BinaryData))
	}
	return rules.ListableKeys(keys)
}

func hasKey(object kinds.Object, key string) bool {
	var asText, asBytes bool
	switch object := object.(type) {
	case *corev1.Secret:
		_, asText = object.StringData[key]
		_, asBytes = object.Data[key]
	case *corev1.ConfigMap:
		_, asText = object.Data[key]
		_, asBytes = object.BinaryData[key]
	}
	return asText || asBytes
}

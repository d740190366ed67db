package testbed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// AddNamespace creates a namespace, or sets its labels, and gives it the
// ServiceAccount "default", without which the API server refuses its pods.
func (b *Bed) AddNamespace(ctx context.Context, name string, labels map[string]string) error {
	namespace := &unstructured.Unstructured{}
	namespace.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Namespace"))
	namespace.SetName(name)
	namespace.SetLabels(labels)
	return b.apply(ctx, namespace)
}

// Apply creates or updates the objects of a YAML or JSON stream, in order, and
// writes the status of those that have one. Objects that name no namespace go
// to "default", and a Namespace gets its ServiceAccount.
func (b *Bed) Apply(ctx context.Context, manifests string) error {
	objects, err := parse(manifests)
	if err != nil {
		return err
	}
	for _, object := range objects {
		if err := b.apply(ctx, object); err != nil {
			return fmt.Errorf("applying %s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

// ApplyFolder applies the YAML files of a folder, such as another project's CRDs.
func (b *Bed) ApplyFolder(ctx context.Context, folder string) error {
	paths, err := filepath.Glob(filepath.Join(folder, "*.yaml"))
	for _, path := range paths {
		text, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr, b.Apply(ctx, string(text)))
	}
	return err
}

func (b *Bed) apply(ctx context.Context, object *unstructured.Unstructured) error {
	namespaced, err := b.Client.IsObjectNamespaced(object)
	if err != nil {
		return err
	}
	if namespaced && object.GetNamespace() == "" {
		object.SetNamespace("default")
	}
	if err := b.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(object.DeepCopy()),
		client.FieldOwner("testbed"), client.ForceOwnership); err != nil {
		return err
	}
	if status, _, _ := unstructured.NestedMap(object.Object, "status"); len(status) > 0 {
		patch, err := (&unstructured.Unstructured{Object: map[string]any{"status": status}}).MarshalJSON()
		if err != nil {
			return err
		}
		if err := b.Client.Status().Patch(ctx, object, client.RawPatch(types.MergePatchType, patch)); err != nil {
			return err
		}
	}
	switch object.GetKind() {
	case "Namespace":
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: object.GetName(), Name: "default"}}
		return client.IgnoreAlreadyExists(b.Client.Create(ctx, account))
	case "CustomResourceDefinition":
		return b.awaitServed(ctx, object)
	}
	return nil
}

func (b *Bed) awaitServed(ctx context.Context, object *unstructured.Unstructured) error {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &crd); err != nil {
		return err
	}
	// The client looks for a new version of a group that it knows only when it is named.
	var versions []string
	for _, version := range crd.Spec.Versions {
		if version.Served {
			versions = append(versions, version.Name)
		}
	}
	kind := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
	return b.Until(ctx, kind.Kind+" is served", func() error {
		_, err := b.Client.RESTMapper().RESTMapping(kind, versions...)
		return err
	})
}

func parse(manifests string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(manifests), 4096)
	for {
		var object *unstructured.Unstructured
		if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if object != nil {
			objects = append(objects, object)
		}
	}
}

// Remove deletes an object at once, whatever its finalizers and grace period.
// Nothing collects garbage here, so what it owns stays.
func (b *Bed) Remove(ctx context.Context, object client.Object) error {
	err := b.Client.Delete(ctx, object, client.GracePeriodSeconds(0),
		client.PropagationPolicy(metav1.DeletePropagationBackground))
	if err == nil {
		err = b.Client.Patch(ctx, object, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`)))
	}
	return client.IgnoreNotFound(err)
}

// DeleteAll deletes the objects of a kind with no grace period. What they own stays.
func (b *Bed) DeleteAll(ctx context.Context, kind schema.GroupVersionKind, which ...client.DeleteAllOfOption) error {
	var example unstructured.Unstructured
	example.SetGroupVersionKind(kind)
	atOnce := []client.DeleteAllOfOption{
		client.GracePeriodSeconds(0), client.PropagationPolicy(metav1.DeletePropagationBackground),
	}
	return b.Client.DeleteAllOf(ctx, &example, slices.Concat(atOnce, which)...)
}

// wiped lists owners before what they own, and users before what they use.
var wiped = []struct {
	group string
	kinds []string
}{
	{"batch", []string{"CronJob", "Job"}},
	{"apps", []string{"Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"}},
	{"", []string{"Pod"}},
	{"kueue.x-k8s.io", []string{"Workload", "LocalQueue", "ClusterQueue", "Cohort",
		"AdmissionCheck", "ResourceFlavor", "Topology", "WorkloadPriorityClass"}},
	{"", []string{
		"ResourceQuota",
		"LimitRange",
		"PersistentVolumeClaim",
		"PersistentVolume",
		"ConfigMap",
		"Secret",
		"Node",
		"Event",
	}},
	{"scheduling.k8s.io", []string{"PriorityClass"}},
	{"node.k8s.io", []string{"RuntimeClass"}},
	{"storage.k8s.io", []string{"StorageClass"}},
}

// Wipe removes the workloads, queues, nodes, classes, limits, volumes and
// events of a test. Namespaces, accounts, roles, CRDs and webhooks stay, and so
// does all in a namespace whose name ends in "-system".
func (b *Bed) Wipe(ctx context.Context) error {
	// A controller can create a pod after its owner has gone, so go round until nothing is found.
	return b.Until(ctx, "the cluster is empty", func() error {
		var found error
		for _, group := range wiped {
			for _, kind := range group.kinds {
				found = errors.Join(found, b.wipeKind(ctx, schema.GroupKind{Group: group.group, Kind: kind}))
			}
		}
		return found
	})
}

// wipeKind returns nil only if there was nothing to remove.
func (b *Bed) wipeKind(ctx context.Context, kind schema.GroupKind) error {
	mapping, err := b.Client.RESTMapper().RESTMapping(kind)
	if meta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		return err
	}
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(mapping.GroupVersionKind)
	if err := b.Client.List(ctx, &list); err != nil {
		return err
	}
	found := slices.DeleteFunc(list.Items, func(o metav1.PartialObjectMetadata) bool {
		return strings.HasSuffix(o.Namespace, "-system") || strings.HasPrefix(o.Name, "system-")
	})
	for _, object := range found {
		object.SetGroupVersionKind(mapping.GroupVersionKind)
		if err := b.Remove(ctx, &object); err != nil {
			return err
		}
	}
	if len(found) > 0 {
		return fmt.Errorf("found %d of %s", len(found), kind)
	}
	return nil
}

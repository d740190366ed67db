//go:build integration

package mutation

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/willrun/willrun/internal/kinds"
)

func serverSchema(ctx context.Context) schema {
	var document struct{ Components struct{ Schemas schema } }
	for _, group := range []string{"api/v1", "apis/batch/v1", "apis/apps/v1", "apis/scheduling.k8s.io/v1"} {
		must(0, json.Unmarshal(must(bed.Clientset.RESTClient().Get().AbsPath("openapi/v3", group).DoRaw(ctx)), &document))
	}
	return document.Components.Schemas
}

// send makes a request with strict field validation, as kubectl does, and returns the object as the server
// would store it.
func send(ctx context.Context, request *rest.Request, name string, manifest, body []byte) ([]byte, error) {
	kind := kindOf(manifest)
	at := path.Join("apis", kind.Group, kind.Version)
	if kind.Group == "" {
		at = "api/v1"
	}
	if !kind.Is(kinds.ClusterScoped) {
		at += "/namespaces/default"
	}
	result := request.AbsPath(at, kind.Resource, name).Param("fieldValidation", "Strict").
		WarningHandler(rest.NoWarnings{}).Body(body).Do(ctx)
	stored, _ := result.Raw()
	return stored, result.Error()
}

func post() *rest.Request {
	return bed.Clientset.RESTClient().Post().SetHeader("Content-Type", "application/json")
}

func create(ctx context.Context, manifest []byte) ([]byte, error) {
	return send(ctx, post(), "", manifest, manifest)
}

// tryCreate returns why the server refuses an object, or what its controller would make from it.
func tryCreate(ctx context.Context, manifest []byte) error {
	stored, err := send(ctx, post().Param("dryRun", "All"), "", manifest, manifest)
	if err != nil {
		return err
	}
	return tryChild(ctx, decode(stored))
}

// tryPatch is tryCreate for an update.
func tryPatch(ctx context.Context, name string, manifest, patch []byte) error {
	request := bed.Clientset.RESTClient().Patch(types.StrategicMergePatchType).Param("dryRun", "All")
	stored, err := send(ctx, request, name, manifest, patch)
	if err != nil {
		return err
	}
	return tryChild(ctx, decode(stored))
}

func tryChild(ctx context.Context, parent kinds.Object) error {
	for _, child := range childrenOf(parent) {
		if err := tryCreate(ctx, encode(child)); err != nil {
			return fmt.Errorf("its %s: %w", kinds.Of(child).Kind, err)
		}
	}
	return nil
}

// childrenOf does what the object's controller would: it returns a CronJob's Job, or one Pod with its claims.
func childrenOf(parent kinds.Object) (children []kinds.Object) {
	meta, spec := podOf(parent)
	if _, isPod := parent.(*corev1.Pod); isPod || spec == nil {
		return nil
	}
	pod := &corev1.Pod{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{
			Name:        "child",
			Labels:      meta.Labels,
			Annotations: meta.Annotations,
			Finalizers:  meta.Finalizers,
		},
		Spec: *spec,
	}
	switch parent := parent.(type) {
	case *batchv1.CronJob:
		template := parent.Spec.JobTemplate
		return append(children, &batchv1.Job{
			TypeMeta: metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
			ObjectMeta: metav1.ObjectMeta{
				Name:        parent.Name + "-29000000",
				Labels:      template.Labels,
				Annotations: template.Annotations,
			},
			Spec: template.Spec,
		})
	case *batchv1.Job:
		if *parent.Spec.CompletionMode == batchv1.IndexedCompletion && *parent.Spec.Completions > 0 {
			pod.Spec.Hostname = fmt.Sprint(parent.Name, "-", *parent.Spec.Completions-1)
		}
	case *appsv1.StatefulSet:
		pod.Name = parent.Name + "-0"
		pod.Spec.Hostname, pod.Spec.Subdomain = pod.Name, parent.Spec.ServiceName
		pod.Labels = labels.Merge(pod.Labels, labels.Set{appsv1.StatefulSetRevisionLabel: parent.Name + "-5d8c7b9f64"})
		for _, claim := range parent.Spec.VolumeClaimTemplates {
			pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool {
				return volume.Name == claim.Name
			})
			pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
				PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + pod.Name},
			}})
			claim.ObjectMeta = metav1.ObjectMeta{
				Name: claim.Name + "-" + pod.Name, Labels: claim.Labels, Annotations: claim.Annotations,
			}
			claim.APIVersion, claim.Kind = "v1", "PersistentVolumeClaim"
			children = append(children, &claim)
		}
	}
	return append(children, pod)
}

//go:build integration

package volcano

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/testing/differential"
	"github.com/willrun/willrun/internal/testing/testbed"
)

const common = `
apiVersion: v1
kind: Namespace
metadata: {name: volcano-system}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: probe}
spec: {}
`

// probeResource is on one node, which has nothing else.
const probeResource = "example.com/probe"

// controlPlane is an API server, Kubernetes' controllers, and Volcano's scheduler, controllers and webhooks.
type controlPlane struct {
	*testbed.Bed
	// names counts the namespaces, scenarios and probes so far.
	names int
}

func startControlPlane(t *testing.T) *controlPlane {
	bed, folder := differential.Start(t, "Volcano", testbed.Options{Controllers: true})
	t.Setenv("DEBUG_SOCKET_DIR", filepath.Join(bed.Dir, "sockets"))
	p := &controlPlane{Bed: bed}
	if err := p.install(t.Context(), folder); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *controlPlane) install(ctx context.Context, folder string) error {
	node := testbed.Node("probe", 0, nil)
	node.Status.Allocatable = corev1.ResourceList{
		probeResource: resource.MustParse("1000"), corev1.ResourcePods: resource.MustParse("1000"),
	}
	node.Status.Capacity = node.Status.Allocatable
	ports, err := testbed.FreePorts(1)
	if err := errors.Join(err, p.ApplyFolder(ctx, folder), p.Apply(ctx, common), p.Client.Create(ctx, node),
		os.Mkdir(filepath.Dir(p.settingsPath()), 0o700), p.configure(ctx, settingsOf(0))); err != nil {
		return err
	}
	url := fmt.Sprintf("https://127.0.0.1:%d", ports[0])
	cert, key := filepath.Join(p.CertDir, "tls.crt"), filepath.Join(p.CertDir, "tls.key")
	run := func(program string, flags ...string) error {
		return p.Run(filepath.Join(folder, program),
			append(flags, "--kubeconfig="+p.Kubeconfig, "--kube-api-qps=1000", "--kube-api-burst=1000")...)
	}
	// Only the webhooks listen on a port. With one worker each, the controllers take their work in order.
	return errors.Join(p.addWebhooks(ctx, url),
		run("webhook-manager", "--listen-address=127.0.0.1", fmt.Sprint("--port=", ports[0]), "--webhook-url="+url,
			"--ca-cert-file="+cert, "--tls-cert-file="+cert, "--tls-private-key-file="+key,
			"--enabled-admission=/jobs/mutate,/jobs/validate,/podgroups/validate"),
		run("controller-manager", "--leader-elect=false", "--enable-healthz=false", "--enable-metrics=false",
			"--controllers=+job-controller,+pg-controller,+queue-controller", "--worker-threads=1",
			"--worker-threads-for-podgroup=1"),
		run("scheduler", "--leader-elect=false", "--enable-healthz=false", "--enable-metrics=false",
			"--cache-dumper=false", "--schedule-period=500ms", "--scheduler-conf="+p.settingsPath()))
}

// addWebhooks registers those that judge what a scenario submits, under the names that Volcano looks for.
func (p *controlPlane) addWebhooks(ctx context.Context, url string) error {
	add := func(kind, verb, group, resource string) error {
		name := verb + strings.TrimSuffix(resource, "s") + ".volcano.sh"
		hook := admissionv1.ValidatingWebhook{
			Name: name, SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
			ClientConfig:   admissionv1.WebhookClientConfig{URL: new(url + "/" + resource + "/" + verb), CABundle: p.CABundle},
			TimeoutSeconds: new(int32(30)),
			Rules: []admissionv1.RuleWithOperations{{
				Operations: []admissionv1.OperationType{admissionv1.Create},
				Rule:       admissionv1.Rule{APIGroups: []string{group}, APIVersions: []string{"*"}, Resources: []string{resource}},
			}},
		}
		return p.Apply(ctx, string(differential.Documents(&admissionv1.ValidatingWebhookConfiguration{
			TypeMeta:   metav1.TypeMeta{APIVersion: "admissionregistration.k8s.io/v1", Kind: kind + "WebhookConfiguration"},
			ObjectMeta: metav1.ObjectMeta{Name: "volcano-admission-service-" + resource + "-" + verb},
			Webhooks:   []admissionv1.ValidatingWebhook{hook},
		})))
	}
	return errors.Join(
		add("Mutating", "mutate", "batch.volcano.sh", "jobs"), add("Validating", "validate", "batch.volcano.sh", "jobs"),
		add("Validating", "validate", "scheduling.volcano.sh", "podgroups"))
}

func (p *controlPlane) settingsPath() string {
	return filepath.Join(p.Dir, "volcano", volcano.ConfigKey)
}

// configure writes the ConfigMap, and the file that a kubelet would make of it. The scheduler reads that at once.
func (p *controlPlane) configure(ctx context.Context, s settings) error {
	configMap := typed(&corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: volcano.ConfigNamespace, Name: volcano.ConfigName},
		Data:       map[string]string{volcano.ConfigKey: s.text()},
	})
	next := filepath.Join(p.Dir, "next.conf")
	return errors.Join(p.Apply(ctx, string(differential.Documents(configMap))),
		os.WriteFile(next, []byte(s.text()), 0o600), os.Rename(next, p.settingsPath()))
}

func (p *controlPlane) newName(prefix string) string {
	p.names++
	return fmt.Sprint(prefix, p.names)
}

// typed fills in an object's kind.
func typed[T kinds.Object](object T) T {
	any(object).(interface{ GetObjectKind() schema.ObjectKind }).GetObjectKind().
		SetGroupVersionKind(kinds.Of(object).GroupVersionKind)
	return object
}

func untyped(object kinds.Object) *unstructured.Unstructured {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed(object))
	if err != nil {
		panic(err)
	}
	return &unstructured.Unstructured{Object: fields}
}

func (p *controlPlane) create(ctx context.Context, objects ...kinds.Object) error {
	for _, object := range objects {
		if err := p.Client.Create(ctx, untyped(object)); err != nil {
			return err
		}
	}
	return nil
}

// list returns the objects of a kind that the API server has.
func list[T any](ctx context.Context, p *controlPlane, namespace string) (objects []T, err error) {
	var found unstructured.UnstructuredList
	found.SetGroupVersionKind(kinds.For[T]().GroupVersionKind)
	err = p.Client.List(ctx, &found, client.InNamespace(namespace))
	objects = make([]T, len(found.Items))
	for i, item := range found.Items {
		err = errors.Join(err, runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, &objects[i]))
	}
	return objects, err
}

// deleteAll deletes at once the objects of some kinds that have a label. Nothing collects garbage here.
func (p *controlPlane) deleteAll(ctx context.Context, namespace, label string, of ...*kinds.Kind) (err error) {
	which := []client.DeleteAllOfOption{client.InNamespace(namespace)}
	if label != "" {
		which = append(which, client.HasLabels{label})
	}
	for _, kind := range of {
		err = errors.Join(err, p.DeleteAll(ctx, kind.GroupVersionKind, which...))
	}
	return err
}

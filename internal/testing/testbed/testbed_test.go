//go:build integration

package testbed_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/willrun/willrun/internal/testing/testbed"
)

var bed *testbed.Bed

func TestMain(m *testing.M) {
	testbed.Main(m, &bed, testbed.Options{Scheduler: true, Controllers: true, Kueue: true})
}

const queuedJob = `
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: any}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: {name: gpus}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: any, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: default}
spec: {clusterQueue: gpus}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: default}}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: train, resources: {limits: {nvidia.com/gpu: 8}}}]
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// One Job needs every program: Kueue admits it, the controller makes its pod, the scheduler binds that.
func TestQueuedJobRunsAndIsWiped(t *testing.T) {
	ctx := t.Context()
	must(t, bed.AddNode(ctx, "gpu-1", 8, nil))
	must(t, bed.Apply(ctx, queuedJob))
	var pods corev1.PodList
	must(t, bed.Until(ctx, "the pod runs", func() error {
		must(t, bed.SyncPods(ctx))
		must(t, bed.Client.List(ctx, &pods))
		if len(pods.Items) != 1 || pods.Items[0].Status.Phase != corev1.PodRunning {
			return fmt.Errorf("pods: %v", pods.Items)
		}
		return nil
	}))

	must(t, bed.Wipe(ctx))
	must(t, bed.Client.List(ctx, &pods))
	if len(pods.Items) > 0 {
		t.Errorf("pods outlived Wipe: %v", pods.Items)
	}
}

func TestUsersStartWithoutRightsAndOutliveARestart(t *testing.T) {
	ctx := t.Context()
	user, err := bed.User("newcomer")
	must(t, err)
	account, err := bed.ServiceAccount(ctx, "default", "default")
	must(t, err)
	must(t, bed.RestartAPIServer(ctx))
	for _, credentials := range []testbed.Credentials{user, account} {
		_, err := kubernetes.NewForConfigOrDie(credentials.Config).CoreV1().Nodes().List(ctx, metav1.ListOptions{})
		if !apierrors.IsForbidden(err) {
			t.Errorf("listing nodes gave %v, want it forbidden", err)
		}
	}
}

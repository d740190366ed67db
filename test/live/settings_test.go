//go:build integration

package live_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
)

func TestASnapshotKeepsSettingsAndThePolicy(t *testing.T) {
	setUp(t)
	for _, path := range []string{"../../charts/willrun/crds/willrun.dev_policies.yaml", "testdata/settings.yaml"} {
		manifests, err := os.ReadFile(path)
		must(t, err)
		apply(t, string(manifests))
	}
	policy := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: "default"}}
	policy.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("Policy"))
	defer func() { must(t, bed.Client.Delete(t.Context(), policy)) }()

	path := filepath.Join(t.TempDir(), "ml.yaml")
	if taken := as(bed.Credentials, "", "snapshot", "-n", "ml", path); taken.status != 0 || taken.err != "" {
		t.Fatalf("exit status %d: %s", taken.status, taken.err)
	}
	saved, err := os.ReadFile(path)
	must(t, err)
	must(t, result{out: string(saved)}.lacks("RAID0", "device.driver ==", "enqueue, allocate", "mjob.kb.io"))
	info, err := os.Stat(path)
	must(t, err)
	if text := string(saved); strings.Contains(text, "hunter2") || strings.Contains(text, "caBundle: ") {
		t.Error("the snapshot has a secret or a certificate")
	}
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the snapshot has the mode %v", info.Mode())
	}

	train := job("ml", "train", "", 1, 2)
	live := as(bed.Credentials, train, "check", "-", "--live", "-o", "json").verdicts(t)
	offline := willrun(train, "check", "-", "--cluster", path, "-o", "json").verdicts(t)
	if live != "train invalid" || offline != live {
		t.Errorf("under the cluster's Policy, live gives %q and the snapshot %q", live, offline)
	}
}

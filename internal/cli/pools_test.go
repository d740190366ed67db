package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	gkePool = `{"name": "l4", "config": {"machineType": "g2-standard-8", "metadata": {"startup-script": "hunter2"}},
  "autoscaling": {"enabled": true, "maxNodeCount": 2}, "locations": ["us-central1-a"], "status": "RUNNING"}`
	gkePoolYAML = "autoscaling:\n  enabled: true\n  maxNodeCount: 2\nconfig:\n  machineType: g2-standard-8\nname: l4\n"
	// gkeCluster shows that auto-provisioning is off, which no list of pools does.
	gkeCluster = `{"name": "lab", "currentMasterVersion": "1.35.1-gke.1000"}`
	aksPool    = `{"name": "t4", "vmSize": "Standard_NC4as_T4_v3", "count": 0, "enableAutoScaling": true, "maxCount": 2}`
	eksGroup   = `{"nodegroup": {"nodegroupName": "l4", "clusterName": "lab", "instanceTypes": ["g6.xlarge"],
  "scalingConfig": {"maxSize": 2, "desiredSize": 0}, "tags": {"token": "hunter2"}}}`
	eksNode = `{"apiVersion": "v1", "kind": "Node", "status": {"allocatable": {"cpu": "2"}},
  "metadata": {"name": "a", "labels": {"eks.amazonaws.com/nodegroup": "system"}}}`
	eksSystem = `{"nodegroup": {"nodegroupName": "system", "scalingConfig": {"maxSize": 1, "desiredSize": 1}}}`
)

func podWithGPUs(gpus int) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p%d"}, "spec": {"containers":
  [{"name": "c", "image": "i:1", "resources": {"limits": {"nvidia.com/gpu": "%[1]d"}}}]}}`, gpus)
}

// verdictsOn returns those of a pod with one GPU and of one with two.
func verdictsOn(t *testing.T, flags ...string) string {
	t.Helper()
	objects := checkJSON(t, podWithGPUs(1)+podWithGPUs(2), append([]string{"check", "-"}, flags...)...)
	return objects[0].Verdict + " " + objects[1].Verdict
}

func clusterFiles(t *testing.T, contents ...string) (flags []string) {
	for _, content := range contents {
		flags = append(flags, "--cluster", saveAs(t, "pools.json", content))
	}
	return flags
}

func TestPoolFiles(t *testing.T) {
	list, fixed := "["+gkePool+"]", `"enabled": false`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String(strings.ReplaceAll(list, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	tabs := "[\n\t" + strings.ReplaceAll(gkePool, "  ", "\t") + "\n]\n"
	noAutoscaler := `{"apiVersion": "v1", "kind": "List", "items": [` +
		strings.Replace(eksNode, `"name": "a"`, `"name": "a", "resourceVersion": "1"`, 1) + `,
  {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "kube-root-ca.crt", "namespace": "default"}},
  {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "coredns", "namespace": "kube-system"},
   "spec": {"nodeName": "a"}}]}`
	for name, test := range map[string]struct {
		files []string
		want  string
	}{
		"gcloud's list":            {[]string{list}, "waits unknown"},
		"with its cluster":         {[]string{gkeCluster, list}, "waits never"},
		"from PowerShell":          {[]string{gkeCluster, utf16}, "waits never"},
		"with a byte order mark":   {[]string{gkeCluster, "\xef\xbb\xbf" + list}, "waits never"},
		"indented by tabs":         {[]string{gkeCluster, tabs}, "waits never"},
		"gcloud's list in YAML":    {[]string{gkeCluster, "---\n" + gkePoolYAML}, "waits never"},
		"one pool":                 {[]string{gkePool}, "waits unknown"},
		"one pool in YAML":         {[]string{gkePoolYAML}, "waits unknown"},
		"a cluster":                {[]string{`{"name": "lab", "nodePools": ` + list + `}`}, "waits never"},
		"a later pool over a list": {[]string{list, strings.Replace(gkePool, "-8", "-24", 1)}, "waits waits"},
		"a fixed pool with no nodes": {
			[]string{gkeCluster, strings.Replace(list, `"enabled": true`, fixed, 1)}, "unknown never",
		},
		"an auto-provisioned pool": {
			[]string{strings.Replace(list, `"enabled"`, `"autoprovisioned": true, "enabled"`, 1)}, "waits unknown",
		},
		"no maximum": {
			[]string{gkeCluster, strings.Replace(list, `Count": 2`, `Count": null`, 1)}, "unknown never",
		},
		"az's list":                 {[]string{"[" + aksPool + "]"}, "waits never"},
		"az's pool":                 {[]string{aksPool}, "waits unknown"},
		"az's cluster":              {[]string{`{"name": "lab", "agentPoolProfiles": [` + aksPool + `]}`}, "waits never"},
		"a group alone":             {[]string{eksGroup}, "unknown unknown"},
		"nodes of another group":    {[]string{eksNode, eksGroup}, "unknown unknown"},
		"nodes of described groups": {[]string{eksNode, eksGroup, eksSystem}, "unknown unknown"},
		"no autoscaler":             {[]string{noAutoscaler, eksGroup + eksSystem}, "never never"},
		"eksctl with Karpenter": {[]string{
			"apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nkarpenter: {version: 1.14.1}\nnodeGroups: [{name: a}]",
		}, "unknown unknown"},
	} {
		if got := verdictsOn(t, clusterFiles(t, test.files...)...); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestPoolFilesInAFolder(t *testing.T) {
	folder := filepath.Dir(saveAs(t, "pools.json", "["+aksPool+"]"))
	if err := os.WriteFile(filepath.Join(folder, "other.json"), []byte("[]"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := verdictsOn(t, "--cluster", folder); got != "waits never" {
		t.Error(got)
	}
}

func TestPoolsAloneProveNothingOfOtherKinds(t *testing.T) {
	pod := strings.Replace(podWithGPUs(1), `"spec": {`, `"spec": {"runtimeClassName": "nvidia", `, 1)
	objects := checkJSON(t, pod, append([]string{"check", "-"}, clusterFiles(t, "["+gkePool+"]")...)...)
	if objects[0].Verdict != "unknown" {
		t.Errorf("%+v", objects[0])
	}
}

func TestWrongPoolFiles(t *testing.T) {
	for says, files := range map[string][]string{
		"list-nodegroups shows only the names":  {`{"nodegroups": ["a", "b"]}`},
		"describe-cluster shows no node group":  {`{"cluster": {"name": "lab", "arn": "hunter2"}}`},
		"eksctl get nodegroup":                  {`[{"Name": "a", "NodeInstanceRoleARN": "hunter2"}]`},
		"the list is empty":                     {"[]\n"},
		"--format json":                         {"NAME  MACHINE_TYPE  DISK_SIZE_GB\nl4    g2-standard-8  100\n"},
		"item 2 of the list is not a node pool": {"[" + gkePool + `, "hunter2"]`},
		"lacks its name or its counts":          {`[{"name": "l4", "config": {"machineType": "g2-standard-8"}}]`},
		"autoscaling.maxNodeCount has a value":  {strings.Replace(gkePool, ": 2}", `: "hunter2"}`, 1)},
		"locations has a value":                 {strings.Replace(gkePool, `["us-central1-a"]`, `"hunter2"`, 1)},
		"a second output follows":               {gkePoolYAML + gkePoolYAML},
		"between outputs":                       {"[" + gkePool + "]\n[" + gkePool + "]"},
		"pools.json:1":                          {"[" + strings.Split(gkePool, `"}}`)[0]},
		"are of AKS, and those before of GKE":   {gkePool, aksPool},
		`of the cluster "prod"`:                 {eksGroup, strings.Replace(eksGroup, "lab", "prod", 1)},
		"the cluster's nodes are of EKS":        {eksNode, gkePool},
	} {
		status, _, stderr := run(podWithGPUs(1), append([]string{"check", "-"}, clusterFiles(t, files...)...)...)
		if status != 2 || !strings.Contains(stderr, says) || strings.Contains(stderr, "hunter2") {
			t.Errorf("exit status %d, want 2 and %q: %s", status, says, stderr)
		}
	}
}

func TestTheCommandInTheHelpQuotesNames(t *testing.T) {
	group := strings.Replace(eksGroup, "lab", "it's $(lab)", 1)
	_, stdout, _ := run(podWithGPUs(2), append([]string{"check", "-"}, clusterFiles(t, eksNode, group)...)...)
	if !strings.Contains(stdout, `aws eks list-nodegroups --cluster-name 'it'\''s $(lab)' --query`) {
		t.Error(stdout)
	}
}

func TestPoolFilesOverALiveCluster(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"kind": "APIGroupList", "metadata": {}}`) // Every list is empty.
	}))
	defer server.Close()
	live := []string{"--live", "--kubeconfig", saveAs(t, "kubeconfig", fmt.Sprintf(
		"current-context: c\ncontexts: [{name: c, context: {cluster: c}}]\nclusters: [{name: c, cluster: {server: %q}}]",
		server.URL))}
	if got := verdictsOn(t, live...); got != "never never" {
		t.Errorf("with no pools: %s", got)
	}
	if got := verdictsOn(t, append(clusterFiles(t, gkeCluster, "["+gkePool+"]"), live...)...); got != "waits never" {
		t.Errorf("with pools: %s", got)
	}
	status, _, stderr := run(podWithGPUs(1), slices.Concat([]string{"check", "-"}, live, clusterFiles(t, eksNode))...)
	if status != 2 || !strings.Contains(stderr, "choose one") {
		t.Errorf("a node beside --live gives exit status %d: %s", status, stderr)
	}
	if status, _, stderr := run("", append([]string{"why"}, clusterFiles(t, gkePool)...)...); status != 2 {
		t.Errorf("why on pools alone gives exit status %d: %s", status, stderr)
	}
}

package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func folderOf(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFolder(t *testing.T) {
	folderOf(t, map[string]string{
		".hidden.yml":               job,
		"a/broken.yaml":             job + "a: [",
		"a/job.json":                jobJSON,
		"a/second-has-no-kind.yaml": job + "---\nspec: {}\n",
		"chart/Chart.yaml":          "apiVersion: v2\nname: a\n",
		"chart/templates/job.yaml":  "{{ if }}",
		"ci.yaml":                   "jobs:\n- job: build\n",
		"empty.yaml":                "",
		"left-out/job.yaml":         job,
		"named.txt":                 job,
		"settings.json":             "// comment\n{]",
		"values.yaml":               "kind: Deployment\nextra:\n- {apiVersion: v1, kind: Pod}\n---\na: b\n",
	})
	set, err := Open([]string{".", "named.txt", "-"}, strings.NewReader("# Source: chart/templates/job.yaml\n"+job),
		Options{Exclude: func(path string) bool { return path == "left-out" }})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, o := range all(t, set) {
		got = append(got, filepath.ToSlash(o.File)+" "+o.Kind+o.Template)
	}
	want := []string{
		".hidden.yml Job", "a/broken.yaml ", "a/job.json Job", "a/second-has-no-kind.yaml Job", "a/second-has-no-kind.yaml ",
		"named.txt Job", "<stdin> Jobchart/templates/job.yaml",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if set.Files() != 6 || set.Skipped() != 4 || len(set.Unrendered()) != 1 {
		t.Errorf("%d files, %d skipped, unrendered %v", set.Files(), set.Skipped(), set.Unrendered())
	}
}

func TestUnrenderedFolderGetsItsCommand(t *testing.T) {
	folderOf(t, map[string]string{"my chart/Chart.yaml": "", "overlay/kustomization.yaml": "", "overlay/patch.yaml": job})
	for path, want := range map[string]string{
		"my chart":                   "helm template 'my chart' | willrun check -",
		"overlay":                    "kubectl kustomize overlay | willrun check -",
		"overlay/kustomization.yaml": "kubectl kustomize overlay | willrun check -",
	} {
		if _, err := Open([]string{path}, nil, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestFileTooLargeToKeep(t *testing.T) {
	padding := "#" + strings.Repeat("x", maxCachedBytes/2) + "\n---\n"
	folderOf(t, map[string]string{"long.yaml": job + "---\n" + padding + padding + jobWith("image", "imag")})
	set, err := Open([]string{"long.yaml"}, nil, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := outline(all(t, set)); got != "Job; Job unknown-field@33" || set.sources[0].data != nil {
		t.Errorf("got %q", got)
	}
	if err := os.Truncate("long.yaml", 10); err != nil {
		t.Fatal(err)
	}
	if err := Each(set, func(*Object) int { return 0 }, func(int) {}); err == nil {
		t.Error("a file that shrank was read without an error")
	}
}

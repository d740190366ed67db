//go:build integration

// Package install_test installs willrun from an archive, with go install and as an Action, outside the checkout,
// and runs the main job.
package install_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// run returns a command's output and exit status. Settings are NAME=VALUE.
func run(t *testing.T, dir string, settings []string, command ...string) (string, int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), settings...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func must(t *testing.T, dir string, settings []string, command ...string) string {
	t.Helper()
	out, status := run(t, dir, settings, command...)
	if status != 0 {
		t.Fatalf("%s: exit status %d\n%s", command, status, out)
	}
	return strings.TrimSpace(out)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func root(t *testing.T) string { return must(t, ".", nil, "go", "list", "-m", "-f", "{{.Dir}}") }

// workFolder returns a folder outside the checkout with a copy of the examples.
func workFolder(t *testing.T) string {
	work := t.TempDir()
	if err := os.CopyFS(work, os.DirFS(filepath.Join(root(t), "examples"))); err != nil {
		t.Fatal(err)
	}
	return work
}

func runMainJob(t *testing.T, program string) {
	work := workFolder(t)
	out, status := run(t, work, nil, program, "check", "train.yaml", "--cluster", "cluster.yaml")
	if status != 0 || !strings.Contains(out, "Job ml/train: runs") {
		t.Errorf("exit status %d:\n%s", status, out)
	}
	out, status = run(t, work, nil, program, "check", "too-large.yaml", "--cluster", "cluster.yaml")
	if status != 1 || !strings.Contains(out, "too-large: never") {
		t.Errorf("exit status %d:\n%s", status, out)
	}
}

func TestFromAnArchive(t *testing.T) {
	dist, home := t.TempDir(), t.TempDir()
	must(t, root(t), nil, "make", "dist", "VERSION=v1.2.3", "DIST="+dist, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	name := fmt.Sprintf("willrun_v1.2.3_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(read(t, dist, name))))
	if sums := read(t, dist, "checksums.txt"); sums != sum+"  "+name+"\n" {
		t.Errorf("the archive has the sum %s, and the list says %s", sum, sums)
	}
	var krew struct {
		Spec struct {
			Platforms []struct{ URI, SHA256, Bin string }
		}
	}
	err := yaml.Unmarshal([]byte(read(t, dist, "willrun.yaml")), &krew)
	if err != nil || len(krew.Spec.Platforms) != 1 ||
		krew.Spec.Platforms[0].SHA256 != sum || !strings.HasSuffix(krew.Spec.Platforms[0].URI, "/v1.2.3/"+name) {
		t.Fatalf("the krew manifest does not describe the archive: %+v, %v", krew, err)
	}

	must(t, home, nil, "tar", "-xzf", filepath.Join(dist, name))
	program, plugin := filepath.Join(home, krew.Spec.Platforms[0].Bin), filepath.Join(home, "kubectl-willrun")
	runMainJob(t, program)
	if version := must(t, home, nil, program, "version"); !strings.HasPrefix(version, "willrun v1.2.3 ") {
		t.Errorf("version: %s", version)
	}
	if err := os.Symlink(program, plugin); err != nil {
		t.Fatal(err)
	}
	if help := must(t, home, nil, plugin, "check", "--help"); !strings.Contains(help, "kubectl willrun check") {
		t.Errorf("as a kubectl plugin:\n%s", help)
	}
}

func TestWithGoInstall(t *testing.T) {
	const module = "github.com/willrun/willrun"
	repository, home := t.TempDir(), t.TempDir()
	git := []string{
		"git",
		"-c",
		"user.name=test",
		"-c",
		"user.email=test@example.com",
		"-c",
		"commit.gpgsign=false",
		"-c",
		"tag.gpgsign=false",
	}
	must(t, repository, nil, append(git, "init", "--quiet")...)
	must(t, repository, nil, append(git, "--work-tree", root(t), "add", "--all")...)
	must(t, repository, nil, append(git, "commit", "--quiet", "--message", "release")...)
	must(t, repository, nil, append(git, "tag", "v1.2.3")...)

	// The module comes from that repository, and its dependencies from what this machine has downloaded.
	// An install reads more of their go.mod files than a build does, and printing the graph fetches those.
	must(t, root(t), nil, "go", "mod", "graph")
	downloads := "file://" + filepath.ToSlash(must(t, home, nil, "go", "env", "GOMODCACHE")) + "/cache/download"
	must(t, home, []string{
		"GOBIN=" + home, "GOMODCACHE=" + filepath.Join(home, "modules"), "GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
		"GOPRIVATE=" + module, "GOPROXY=" + downloads, "GOSUMDB=off",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf",
		"GIT_CONFIG_VALUE_0=https://" + module, "GIT_ALLOW_PROTOCOL=file",
	}, "go", "install", module+"/cmd/willrun@v1.2.3")
	runMainJob(t, filepath.Join(home, "willrun"))
	version := must(t, home, nil, filepath.Join(home, "willrun"), "version")
	if !strings.HasPrefix(version, "willrun v1.2.3 ") {
		t.Errorf("version: %s", version)
	}
}

func TestTheActionsScript(t *testing.T) {
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	if err := yaml.Unmarshal([]byte(read(t, root(t), "action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	out, status := run(t, workFolder(t), []string{
		"GITHUB_ACTION_PATH=" + root(t), "RUNNER_TEMP=" + t.TempDir(),
		"INPUT_PATHS=train.yaml\ntoo-large.yaml\n", "INPUT_CLUSTER=cluster.yaml", "INPUT_POLICY=", "INPUT_FAIL_ON=error",
	}, "bash", "-e", "-o", "pipefail", "-c", action.Runs.Steps[len(action.Runs.Steps)-1].Run)
	if status != 1 || !strings.HasPrefix(out, "::error file=too-large.yaml,line=18,") {
		t.Errorf("exit status %d:\n%s", status, out)
	}
}

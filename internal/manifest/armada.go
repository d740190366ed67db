package manifest

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// getAnyCase finds a path as armadactl does, in any letter case.
func getAnyCase(root *yamldoc.Node, path string) *yamldoc.Node {
	steps, rest := yamldoc.Walk(root, path, true)
	if rest != "" {
		return nil
	}
	return yamldoc.Follow(steps[len(steps)-1].Value)
}

func isArmada(root *yamldoc.Node) bool {
	if yamldoc.Get(root, "apiVersion") != nil || yamldoc.Get(root, "kind") != nil {
		return false
	}
	return yamldoc.IsList(getAnyCase(root, "jobs")) ||
		getAnyCase(root, "queue") != nil && getAnyCase(root, "jobSetId") != nil
}

// isSurelyArmada tells a submit file from a CI file, which may have a list of jobs too.
func isSurelyArmada(root *yamldoc.Node) bool {
	return getAnyCase(root, "jobSetId") != nil ||
		getAnyCase(root, "jobs[0].podSpec") != nil || getAnyCase(root, "jobs[0].podSpecs") != nil
}

// armadaJobs returns an object for each job of a submit file, or a single one if it has none.
func armadaJobs(base Object, root *yamldoc.Node) []*Object {
	base.Type = kinds.For[armada.Job]()
	base.Kind = base.Type.Kind
	base.node, base.Line = root, root.Line
	base.AnyCase = true
	var file armada.SubmitFile
	whole := base
	(&checker{object: &whole, lax: true}).decode(&file)

	objects := make([]*Object, max(len(file.Jobs), 1))
	written := getAnyCase(root, "jobs")
	gangs := armada.Gangs(file.Jobs)
	for i := range objects {
		o := base
		job := &armada.Job{Queue: file.Queue, JobSetID: file.JobSetID, Index: i, All: file.Jobs}
		o.Name = "jobs"
		if len(file.Jobs) > 0 {
			o.Name = fmt.Sprintf("jobs[%d]", i)
			job.Request, job.Gang = file.Jobs[i], gangs[i]
		}
		if yamldoc.IsList(written) && i < len(written.Content) {
			o.Line = written.Content[i].Line
			o.JSON = yamldoc.AppendJSON(nil, written.Content[i])
		}
		o.Namespace = job.Request.Namespace
		o.Value = job
		job.ObjectMeta = metav1.ObjectMeta{
			Name: o.Name, Namespace: o.Namespace, Labels: job.Request.Labels, Annotations: job.Request.Annotations,
		}
		for _, finding := range whole.Findings {
			// What is wrong outside the jobs is wrong for each of them.
			if strings.HasPrefix(finding.Path, o.Name) || !strings.HasPrefix(finding.Path, "jobs[") {
				o.Findings = append(o.Findings, finding)
			}
		}
		objects[i] = &o
	}
	return objects
}

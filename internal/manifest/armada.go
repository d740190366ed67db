package manifest

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// laxGet finds a path as armadactl does, in any letter case.
func laxGet(root *yamldoc.Node, path string) *yamldoc.Node {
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
	return yamldoc.IsList(laxGet(root, "jobs")) || laxGet(root, "queue") != nil && laxGet(root, "jobSetId") != nil
}

// isSurelyArmada tells a submit file from a CI file, which may have a list of jobs too.
func isSurelyArmada(root *yamldoc.Node) bool {
	return laxGet(root, "jobSetId") != nil || laxGet(root, "jobs[0].podSpec") != nil || laxGet(root, "jobs[0].podSpecs") != nil
}

// armadaJobs returns an object for each job of a submit file, or a single one if it has none.
func armadaJobs(blank Object, root *yamldoc.Node) []*Object {
	blank.Type, blank.node, blank.AnyCase, blank.Line = kinds.For[armada.Job](), root, true, root.Line
	blank.Kind = blank.Type.Kind
	var file armada.SubmitFile
	whole := blank
	(&checker{object: &whole, lax: true}).decode(&file)

	objects := make([]*Object, max(len(file.Jobs), 1))
	written, gangs := laxGet(root, "jobs"), armada.Gangs(file.Jobs)
	for i := range objects {
		o, job := blank, &armada.Job{Queue: file.Queue, JobSetID: file.JobSetID, Index: i, All: file.Jobs}
		o.Name = "jobs"
		if len(file.Jobs) > 0 {
			o.Name, job.Request, job.Gang = fmt.Sprintf("jobs[%d]", i), file.Jobs[i], gangs[i]
		}
		if yamldoc.IsList(written) && i < len(written.Content) {
			o.Line, o.JSON = written.Content[i].Line, yamldoc.AppendJSON(nil, written.Content[i])
		}
		o.Namespace, o.Value = job.Request.Namespace, job
		job.ObjectMeta = metav1.ObjectMeta{Name: o.Name, Namespace: o.Namespace, Labels: job.Request.Labels, Annotations: job.Request.Annotations}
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

package differential

import (
	"bytes"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manifest"
)

// Documents returns a YAML stream.
func Documents(objects ...metav1.Object) []byte {
	var stream bytes.Buffer
	for _, object := range objects {
		text, err := yaml.Marshal(object)
		if err != nil {
			panic(err)
		}
		stream.WriteString("---\n")
		stream.Write(text)
	}
	return stream.Bytes()
}

// ReadCluster reads the text of a cluster file.
func ReadCluster(text []byte) (*cluster.View, error) {
	return snapshot.ReadSet(manifest.FromBytes("cluster.yaml", text))
}

// Predict checks each object of a stream beside the others, and returns the first of the worst answers.
func Predict(view *cluster.View, input []byte) (worst engine.Result, err error) {
	set := manifest.FromBytes("input.yaml", input)
	e := engine.Engine{Cluster: view.With(engine.AboutToExist(set, metav1.NamespaceDefault))}
	err = manifest.EachInOrder(set, func(object *manifest.Object) {
		if result := e.CheckSource(object, engine.Request{Operation: engine.Apply}); result.Verdict > worst.Verdict {
			worst = result
		}
	})
	return worst, err
}

// Reasons returns all that an answer says and assumes, on one line.
func Reasons(result engine.Result) (text string) {
	for _, finding := range result.Findings {
		text += fmt.Sprintf("[%s] %s. ", finding.Rule, finding.Message)
	}
	for _, assumption := range result.Assumptions {
		text += "Assumed: " + assumption.Reason + ". "
	}
	return text
}

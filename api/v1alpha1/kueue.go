package v1alpha1

// KueueSettings are parts of Kueue's own Configuration, which no object shows.
type KueueSettings struct {
	// ManageJobsWithoutQueueName holds back jobs that name no queue.
	ManageJobsWithoutQueueName bool `json:"manageJobsWithoutQueueName,omitempty"`
}

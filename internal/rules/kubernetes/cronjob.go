package kubernetes

import (
	"strings"
	"time"
	_ "time/tzdata" // The answer must not depend on the zones that this machine has.

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidSchedule = &rules.Rule{
	Name: "invalid-schedule", Severity: diag.Error,
	Doc: "A CronJob's schedule does not parse, its time zone does not exist, " +
		"or another of its settings is out of range.",
	Example: "schedule: \"0 0 2 * * *\"\ntimeZone: PST",
	Check:   on(checkCronJob),

	AlsoReports: []*rules.Rule{invalidMetadata},
}

// Mirrors validateCronJobSpec and validateTimeZone, pkg/apis/batch/validation.
func checkCronJob(at fieldRef, cronJob *batchv1.CronJob) {
	spec := &cronJob.Spec
	at = at.child("spec")
	checkSchedule(at.child("schedule"), spec.Schedule)
	if zone := spec.TimeZone; zone != nil {
		if _, err := time.LoadLocation(*zone); err != nil || *zone == "" || strings.EqualFold(*zone, "Local") {
			at.child("timeZone").refuse("is %.80q, which is not a time zone", *zone).
				Helpf("use an IANA name, such as Europe/Berlin or Etc/UTC")
		}
	}
	emptyOr(at.child("concurrencyPolicy"), spec.ConcurrencyPolicy, "Allow", "Forbid", "Replace")
	atLeast(at.child("startingDeadlineSeconds"), spec.StartingDeadlineSeconds, 0)
	atLeast(at.child("successfulJobsHistoryLimit"), spec.SuccessfulJobsHistoryLimit, 0)
	atLeast(at.child("failedJobsHistoryLimit"), spec.FailedJobsHistoryLimit, 0)
	// The CronJob is accepted with these, and each of its Jobs refused.
	checkChildMetadata(at.child("jobTemplate.metadata").as(invalidMetadata), &spec.JobTemplate.ObjectMeta)
}

// Mirrors validateScheduleFormat, pkg/apis/batch/validation.
func checkSchedule(at fieldRef, schedule string) {
	if strings.Contains(schedule, "TZ") {
		// A CronJob that has always had one may keep it.
		if old, ok := at.pass.Old.(*batchv1.CronJob); !ok || !strings.Contains(old.Spec.Schedule, "TZ") {
			at.refuse("cannot name a time zone").Helpf("put the zone in timeZone")
		}
	} else if at.require(schedule) {
		if _, err := cron.ParseStandard(schedule); err != nil {
			at.refuse("%.80q does not parse: %.120s", schedule, err).
				Helpf("write minute, hour, day, month and weekday, like \"30 2 * * 1-5\"")
		}
	}
}

package model

// Reasons for the outcome of a URL that the crawler decides without a response, or after the end of a pass.
const (
	ReasonExcluded           ReasonCode = "excluded"             // Arguments: the seed's pattern.
	ReasonTooDeep            ReasonCode = "too_deep"             // Arguments: the URL's depth, the seed's depth limit.
	ReasonNotSampled         ReasonCode = "not_sampled"          // No arguments.
	ReasonMediaExtension     ReasonCode = "media_extension"      // No arguments.
	ReasonURLTooLong         ReasonCode = "url_too_long"         // No arguments.
	ReasonRedirectTooLong    ReasonCode = "redirect_too_long"    // Arguments: the limit in bytes.
	ReasonSeedNoIndex        ReasonCode = "seed_noindex"         // Arguments: the seed's pattern.
	ReasonRobotsNoIndex      ReasonCode = "robots_noindex"       // Arguments: the line number, the rule.
	ReasonPlatformListing    ReasonCode = "platform_listing"     // Arguments: the platform.
	ReasonPlatformAuxiliary  ReasonCode = "platform_auxiliary"   // Arguments: the platform.
	ReasonHeaderNoIndex      ReasonCode = "header_noindex"       // No arguments.
	ReasonSeedIsSitemap      ReasonCode = "seed_is_sitemap"      // No arguments.
	ReasonSeedIsXML          ReasonCode = "seed_is_xml"          // Cause: the unsupported media type.
	ReasonSoft404            ReasonCode = "soft_404"             // No arguments.
	ReasonCopyOfTakedown     ReasonCode = "copy_of_takedown"     // No arguments.
	ReasonSharedErrorPage    ReasonCode = "shared_error_page"    // No arguments.
	ReasonSiteReplaced       ReasonCode = "site_replaced"        // No arguments.
	ReasonFormerSeedRedirect ReasonCode = "former_seed_redirect" // Arguments: the seed's URL.
)

// Reasons for the problems and warnings of a site.
const (
	ReasonBudgetSpent          ReasonCode = "budget_spent"            // No arguments.
	ReasonSiteTakenDown        ReasonCode = "site_taken_down"         // No arguments.
	ReasonConsecutiveFailures  ReasonCode = "consecutive_failures"    // Arguments: their count. Cause: the last one.
	ReasonLongDelay            ReasonCode = "long_delay"              // Arguments: the crawl delay.
	ReasonNextRequestTime      ReasonCode = "next_request_time"       // Arguments: the time, in UTC.
	ReasonSeedFailed           ReasonCode = "seed_failed"             // Arguments: the URL, its outcome. Cause: why.
	ReasonSeedsOverlap         ReasonCode = "seeds_overlap"           // Arguments: the two URLs.
	ReasonSeedNotFound         ReasonCode = "seed_not_found"          // Arguments: the URL.
	ReasonSeedRedirectIgnored  ReasonCode = "seed_redirect_ignored"   // Arguments: the URL, the redirect's target.
	ReasonNoPageIndexed        ReasonCode = "no_page_indexed"         // Arguments: a seed, its outcome. Cause: why.
	ReasonManyBlocked          ReasonCode = "many_blocked"            // Arguments: their count, all responses, the site.
	ReasonManyFailed           ReasonCode = "many_failed"             // Arguments: their count, all responses, the site.
	ReasonManyScriptOnly       ReasonCode = "many_script_only"        // Arguments: their count, all responses, the site.
	ReasonTrapsDetected        ReasonCode = "traps_detected"          // Arguments: the traps, as one list.
	ReasonSitemapFailed        ReasonCode = "sitemap_failed"          // Arguments: the sitemap's URL. Cause: why.
	ReasonSitemapNestedTooDeep ReasonCode = "sitemap_nested_too_deep" // Arguments: the limit, the sitemap's URL.
	ReasonSampleDrawn          ReasonCode = "sample_drawn"            // Arguments: the sample's size, the listed pages.
	ReasonSampleWithoutSitemap ReasonCode = "sample_without_sitemap"  // Arguments: the sample's size.
	ReasonRemovalsHeld         ReasonCode = "removals_held"           // Arguments: their count.
	ReasonChangesRejected      ReasonCode = "changes_rejected"        // Arguments: their count.
	ReasonHarvestRunning       ReasonCode = "harvest_running"         // Arguments: the length of the queue.
	ReasonHarvestInterrupted   ReasonCode = "harvest_interrupted"     // Arguments: the length of the queue.
	ReasonQueueEstimate        ReasonCode = "queue_estimate"          // Arguments: the delay, the duration, the end time.
)

// Reasons for the problems and warnings of an OAI-PMH repository.
const (
	ReasonListBudgetSpent     ReasonCode = "list_budget_spent"    // Arguments: the endpoint.
	ReasonListEmpty           ReasonCode = "list_empty"           // Arguments: the endpoint, with its set.
	ReasonListInterrupted     ReasonCode = "list_interrupted"     // Arguments: the endpoint. Cause: why.
	ReasonListEndless         ReasonCode = "list_endless"         // No arguments.
	ReasonListPageTooLarge    ReasonCode = "list_page_too_large"  // Arguments: the limit in MB.
	ReasonEndpointDisallowed  ReasonCode = "endpoint_disallowed"  // Arguments: the endpoint. Cause: the rule.
	ReasonRecordsUnreadable   ReasonCode = "records_unreadable"   // Arguments: their count, the endpoint. Cause: the last.
	ReasonReconcileIncomplete ReasonCode = "reconcile_incomplete" // Arguments: the endpoint. Cause: why.
)

// Reasons that explain an outcome to a user. They are derived when a URL is looked up, and are not stored.
const (
	ReasonIndexed            ReasonCode = "indexed"              // No arguments.
	ReasonIndexedByRecord    ReasonCode = "indexed_by_record"    // Arguments: the OAI-PMH endpoint.
	ReasonQueued             ReasonCode = "queued"               // No arguments.
	ReasonNoSeed             ReasonCode = "no_seed"              // No arguments.
	ReasonTakenDown          ReasonCode = "taken_down"           // No arguments.
	ReasonRedirect           ReasonCode = "redirect"             // Arguments: the target.
	ReasonRedirectNotIndexed ReasonCode = "redirect_not_indexed" // Arguments: the target, its outcome.
	ReasonDuplicate          ReasonCode = "duplicate"            // Arguments: the URL that is indexed.
	ReasonStillIndexed       ReasonCode = "still_indexed"        // No arguments.
	ReasonUnseenSiteProblem  ReasonCode = "unseen_site_problem"  // Arguments: the seed. Cause: the site's problem.
	ReasonUnseenUnfinished   ReasonCode = "unseen_unfinished"    // Arguments: the seed.
	ReasonUnseenNotLinked    ReasonCode = "unseen_not_linked"    // Arguments: the seed.
)

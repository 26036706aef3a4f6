package i18n

import "harvest/internal/model"

const allowMassRemovalAdvice = "if the change is intended, harvest with -allow-mass-removal"

// crawlMessages renders the reasons of crawl decisions and site states.
var crawlMessages = catalog{
	model.ReasonExcluded:        "the URL is excluded by {0}",
	model.ReasonTooDeep:         "the URL is {0} links from the seed, and the depth limit is {1}; raise depth=",
	model.ReasonNotSampled:      "the URL is not in the sample",
	model.ReasonMediaExtension:  "the file extension indicates an image, a video, an archive or a similar format",
	model.ReasonURLTooLong:      "the URL is too long to store",
	model.ReasonRedirectTooLong: "the URL redirects to a URL of over {0} bytes",
	model.ReasonSeedNoIndex:     "the seed has noindex={0}",
	model.ReasonRobotsNoIndex:   "robots.txt forbids indexing on line {0}: {1}",
	model.ReasonPlatformListing: "on {0} this is a list of items, whose links are followed within the seed's scope; " +
		"widen scope= to reach the items, or index the list itself with include=",
	model.ReasonPlatformAuxiliary: "on {0} this is an archive, a talk page, a feed, a form or a variant, not an item; " +
		"include= harvests it",
	model.ReasonHeaderNoIndex: "the X-Robots-Tag header says noindex",
	model.ReasonSeedIsSitemap: "the URL is a sitemap, not a page; " +
		"the URLs that it lists are harvested if they are in its directory or scope=",
	model.ReasonSeedIsXML:      "{cause}; an OAI-PMH endpoint needs type=oai, and a sitemap needs a name like sitemap.xml",
	model.ReasonSoft404:        "the response equals the site's response for a URL that cannot exist",
	model.ReasonCopyOfTakedown: "the page is a copy of a page that was taken down",
	model.ReasonSharedErrorPage: "many URLs now return this same page, as in an outage or a bot challenge; " +
		allowMassRemovalAdvice,
	model.ReasonSiteReplaced: "the page appeared when most of the site was replaced by unrelated content; " +
		allowMassRemovalAdvice,
	model.ReasonFormerSeedRedirect: "the URL was in scope only while the seed {0} had a temporary redirect",

	model.ReasonBudgetSpent:         "the page budget is spent; the next run continues from here",
	model.ReasonSiteTakenDown:       "the site is taken down; 'harvest remove -undo -site' restores it",
	model.ReasonConsecutiveFailures: "{0} requests failed in a row, the last because {cause}; the next run tries again",
	model.ReasonLongDelay: "the crawl delay is {0}, so a run with other sites requests at most one page here, " +
		"and no sitemap or OAI-PMH list; ask the site for a shorter delay, or harvest it on its own",
	model.ReasonNextRequestTime: "the site allows no request before {0}; the first run after that time continues",
	model.ReasonSeedFailed:      "the seed {0} has the outcome {1}: {cause}",
	model.ReasonSeedsOverlap: "the seeds {0} and {1} cover the same URLs, but differ in collection= or subject=; " +
		"end a directory's URL with /, give both seeds the same values, or limit one to its own page with depth=0",
	model.ReasonSeedNotFound: "the seed {0} was not found; correct its URL, or delete it from the seeds",
	model.ReasonSeedRedirectIgnored: "the seed {0} redirects temporarily to {1}, which is outside its scope and " +
		"is not followed; if the site has moved, change the seed",
	model.ReasonNoPageIndexed: "no page of the site is indexed; the seed {0} has the outcome {1}: {cause}",
	model.ReasonManyBlocked: "{0} of {1} responses denied access or were bot challenges; " + requestAccessAdvice +
		", or add exclude= to the seed; 'harvest list -site {2} -outcome blocked' lists the URLs",
	model.ReasonManyFailed: "{0} of {1} requests failed; the next run tries again, " +
		"and 'harvest list -site {2} -outcome error' gives each cause",
	model.ReasonManyScriptOnly: "{0} of {1} pages have only scripts, which are not run; " +
		"'harvest discover {2}' looks for a sitemap or an OAI-PMH endpoint",
	model.ReasonTrapsDetected: "crawler traps that are not followed: {0}; " +
		"exclude= also removes the pages that were stored before a trap was detected",
	model.ReasonSitemapFailed:        "the sitemap {0}: {cause}",
	model.ReasonSitemapNestedTooDeep: "sitemap indexes are nested more than {0} deep, so {1} is not read",
	model.ReasonSampleDrawn:          "a random sample of {0} of the {1} pages in its sitemaps",
	model.ReasonSampleWithoutSitemap: "no sitemap lists the site's pages, so the sample is not random: " +
		"it is the first {0} pages that links lead to",
	model.ReasonRemovalsHeld: "{0} of the site's documents seem to be gone or replaced, which may be an outage, " +
		"so they were kept; " + allowMassRemovalAdvice,
	model.ReasonChangesRejected: "{0} of the site's documents now lead to one and the same page, as in an outage, " +
		"so they were kept; " + allowMassRemovalAdvice,
	model.ReasonHarvestRunning:     "a harvest is running, with {0} URLs queued",
	model.ReasonHarvestInterrupted: "the harvest was interrupted with {0} URLs queued; run it again to resume",
	model.ReasonQueueEstimate:      "at one request every {0}, the queue takes {1}, until about {2}",

	model.ReasonListBudgetSpent: "{0}: the page budget is spent; the next run continues from here",
	model.ReasonListEmpty: "the OAI-PMH list of {0} has no record; " +
		"check the URL and the set against those that 'harvest discover' lists",
	model.ReasonListInterrupted: "the OAI-PMH list of {0} was interrupted: {cause}; " +
		"the records so far are kept, and the next run tries again",
	model.ReasonListEndless:      "its resumption tokens repeat, or lead to no new records",
	model.ReasonListPageTooLarge: "a response is over {0} MB; -max-file-size raises the limit",
	model.ReasonEndpointDisallowed: "the OAI-PMH endpoint {0}: {cause}; " +
		"if it is meant for harvesters, add robots=ignore to its seed",
	model.ReasonRecordsUnreadable: "{0} records of {1} could not be read, the last because {cause}; " +
		"check the seed's format=",
	model.ReasonReconcileIncomplete: "{0} does not report deletions, and its ListIdentifiers did not complete, " +
		"so dropped records stay indexed until it does: {cause}",

	model.ReasonIndexed:            "the page is in the index",
	model.ReasonIndexedByRecord:    "the URL is in the index through its OAI-PMH record, from {0}",
	model.ReasonQueued:             "the URL is queued; run the harvest again if none is running",
	model.ReasonNoSeed:             "no seed covers the URL; add it to the seeds, or widen a seed with scope= or include=",
	model.ReasonTakenDown:          "the URL was taken down; 'harvest remove -undo' restores it",
	model.ReasonRedirect:           "the URL redirects to {0}",
	model.ReasonRedirectNotIndexed: "the URL redirects to {0}, which is {1}; run 'harvest why' on that URL",
	model.ReasonDuplicate:          "the page is the same as {0}, which is indexed",
	model.ReasonStillIndexed:       "the content that was stored before is still in the index",
	model.ReasonUnseenSiteProblem:  "the seed {0} covers the URL, but its site needs attention: {cause}",
	model.ReasonUnseenUnfinished:   "the seed {0} covers the URL, but the harvest of its site has not finished",
	model.ReasonUnseenNotLinked: "the seed {0} covers the URL, but no sitemap or followed link leads to it " +
		"(a nofollow link is not followed); add it to the seeds",
}

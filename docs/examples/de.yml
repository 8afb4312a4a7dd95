# What `nluaug translate` got from a large language model in the tutorial.
version: "3.1"
nlu:
- intent: check_delay
  examples:
  - text: |
      fährt die S-Bahn nach [Potsdam](city) [heute Nachmittag](day) planmäßig
    metadata: {nluaug: "translate: NAME:574373aaaca6:0a2f1ea5e290"}
  - text: |
      fahren die Züge nach [Wien](city) am [Dienstag](day) wieder normal
    metadata: {nluaug: "translate: NAME:690c5956e523:c58521492bc9"}
  - text: |
      muss ich am [Freitag](day) Richtung [Köln](city) mit Verzögerungen rechnen
    metadata: {nluaug: "translate: NAME:899418a5040c:39ad06d9e711"}
  - text: |
      fährt alles nach Plan
    metadata: {nluaug: "translate: NAME:9a692938e029"}
  - text: |
      prüf mal, ob der Zug nach [Hannover](city) [heute](day) später kommt
    metadata: {nluaug: "translate: NAME:b2c0932d421d:2c66e9490fde"}
  - text: |
      sind am [Samstag](day) Einschränkungen rund um [Stuttgart](city) geplant
    metadata: {nluaug: "translate: NAME:17e0b1369886:55e56ad28534"}
  - text: |
      ist meine Fahrt nach [Zürich](city) am [Mittwoch](day) vom Streik betroffen
    metadata: {nluaug: "translate: NAME:6997859594aa:87776c9f7799"}
  - text: |
      sorgt der Schnee am [Donnerstag](day) für Ausfälle
    metadata: {nluaug: "translate: NAME:ba394c5fa47c:8a77b4b1e488"}
  - text: |
      komme ich verspätet in [Nürnberg](city) an
    metadata: {nluaug: "translate: NAME:531bac8b7de1"}
  - text: |
      gibt es [heute Abend](day) Zugausfälle
    metadata: {nluaug: "translate: NAME:dd91b9d9398e:4b91d49cac39"}
  - text: |
      gibt es [morgen früh](day) Behinderungen Richtung [Salzburg](city)
    metadata: {nluaug: "translate: NAME:0720230c20e4:70d388712f66"}
  - text: |
      wieso geht es nicht weiter
    metadata: {nluaug: "translate: NAME:14d85b11668a:e839dfce4b53"}
  - text: |
      ist der Zug aus [Frankfurt am Main](city) im Zeitplan
    metadata: {nluaug: "translate: NAME:7215d55a452f:0a2f1ea5e290"}
  - text: |
      ist am [Samstag](day) Schienenersatzverkehr nach [Kiel](city)
    metadata: {nluaug: "translate: NAME:e7250abab15f:84eacf80b8c4"}
  - text: |
      hängt der Regionalzug aus [Bad Hersfeld](city) irgendwo fest
    metadata: {nluaug: "translate: NAME:add4ff15c782:3315b4e514d0"}
  - text: |
      gibt es am [Sonntag](day) Bauarbeiten
    metadata: {nluaug: "translate: NAME:bd968e1de87e"}
  - text: |
      wurde mein Zug gestrichen
    metadata: {nluaug: "translate: NAME:75945507d8a4:39ad06d9e711"}
  - text: |
      Status vom Zug nach [Basel](city) bitte
    metadata: {nluaug: "translate: NAME:bceaff1781fc:6a8f6a169ffc"}
  - text: |
      verzögert sich die Abfahrt
    metadata: {nluaug: "translate: NAME:0b225ce3f7e2:002edf883b50"}
  - text: |
      was ist auf der Strecke nach [Dortmund](city) los
    metadata: {nluaug: "translate: NAME:2c9f4f0604c8:b22fed2e873a"}
  - text: |
      gibt es Probleme zwischen [Ulm](city) und [Augsburg](city)
    metadata: {nluaug: "translate: NAME:3160ea025083:652577f2c7c6"}
  - text: |
      schaffen wir es rechtzeitig nach [Düsseldorf](city)
    metadata: {nluaug: "translate: NAME:da27397978ba:6a8f6a169ffc"}
  - text: |
      wann kommt der verspätete Zug nach [Bremen](city) endlich
    metadata: {nluaug: "translate: NAME:b84fbf710ba6:e839dfce4b53"}
  - text: |
      wurde der Zug nach [Köln](city) aufgehalten
    metadata: {nluaug: "translate: NAME:72709193b4d2"}
  - text: |
      wie viel Verspätung hat mein Zug
    metadata: {nluaug: "translate: NAME:79324101104b"}
  - text: |
      gibt es [heute](day) Verspätungen
    metadata: {nluaug: "translate: NAME:49652ea58b45"}
  - text: |
      wird es [morgen](day) Störungen geben
    metadata: {nluaug: "translate: NAME:5c5c7fa42fdc"}
  - text: |
      ist der Zug nach [Leipzig](city) pünktlich
    metadata: {nluaug: "translate: NAME:86db9929e915"}
  - text: |
      wie lange müssen wir noch warten
    metadata: {nluaug: "translate: NAME:6f9747f1f5c1"}
  - text: |
      hat die Verbindung nach [Dresden](city) Verspätung
    metadata: {nluaug: "translate: NAME:327827c186f2"}
  - text: |
      warum ist der Zug nach [Berlin](city) noch nicht da
    metadata: {nluaug: "translate: NAME:b34177202332"}
  - text: |
      Probleme auf der Strecke nach [Rostock](city)
    metadata: {nluaug: "translate: NAME:d0724f767f8c"}
  - text: |
      fällt der Zug nach [Hamburg](city) aus
    metadata: {nluaug: "translate: NAME:e92fc3e5499b:2c66e9490fde"}
  - text: |
      wird am [Montag](day) gestreikt
    metadata: {nluaug: "translate: NAME:2604c8134e7c:0574568b7987"}
  - text: |
      ist die Strecke nach [Kassel](city) [morgen](day) noch gesperrt
    metadata: {nluaug: "translate: NAME:f555acca17ed:ad17bb11a956"}
  - text: |
      wie viele Minuten Verspätung hat der ICE nach [München](city)
    metadata: {nluaug: "translate: NAME:6ed00d9c7440:3a35537b854f"}
  - text: |
      warum stehen wir vor [Fulda](city)
    metadata: {nluaug: "translate: NAME:83cc69627829:69d7dd504591"}
  - text: |
      ist die Signalstörung bei [Mannheim](city) behoben
    metadata: {nluaug: "translate: NAME:a7ba2d0c34cd:6500b8f90c07"}
  - text: |
      aktuelle Verkehrslage auf der Strecke nach [Bonn](city)
    metadata: {nluaug: "translate: NAME:7c7e1cc78717:e50426d9585d"}
  - text: |
      holen wir die Verspätung bis [Erfurt](city) noch auf
    metadata: {nluaug: "translate: NAME:859c9a930217:a9b8a2162021"}
  - text: |
      wie lange dauert die Störung noch
    metadata: {nluaug: "translate: NAME:55a28454525a:c58521492bc9"}
  - text: |
      sind für [übermorgen](day) Streckensperrungen gemeldet
    metadata: {nluaug: "translate: NAME:f5187da5862b:0a2f1ea5e290"}
- intent: refund
  examples:
  - text: |
      [1](count) Fahrkarte nach [Bad Ems](city) bitte rückerstatten
    metadata: {nluaug: "translate: NAME:4d663b4937c9:6a8f6a169ffc"}
  - text: |
      annulliere [zwei](count) Sitzplätze am [Donnerstag](day) nach [Basel](city)
    metadata: {nluaug: "translate: NAME:4cb1ed35ad64:330996ae64cb"}
  - text: |
      sag meine Reise nach [Frankfurt am Main](city) am [Donnerstag](day) ab
    metadata: {nluaug: "translate: NAME:d88bf20a2ab3:88d30c2c410f"}
  - text: |
      ich habe [sechs](count) Plätze bezahlt, brauche aber nur [vier](count)
    metadata: {nluaug: "translate: NAME:85e6ba004fa0:8a77b4b1e488"}
  - text: |
      ich hätte gern eine Gutschrift für die Fahrt nach [Salzburg](city)
    metadata: {nluaug: "translate: NAME:394e21ae4f63:6500b8f90c07"}
  - text: |
      streich die [fünf](count) Reservierungen für [heute Abend](day)
    metadata: {nluaug: "translate: NAME:729770b3f988:8a77b4b1e488"}
  - text: |
      wo bleibt meine Rückzahlung
    metadata: {nluaug: "translate: NAME:fc4aecd8cc10:26e0279530f2"}
  - text: |
      ich habe versehentlich [4](count) Karten nach [Ulm](city) bestellt
    metadata: {nluaug: "translate: NAME:82fff280b04c:7f3d74b137d7"}
  - text: |
      nimm die [3](count) Fahrscheine nach [Kassel](city) für [Montag](day) zurück
    metadata: {nluaug: "translate: NAME:4238fcc7816d:6500b8f90c07"}
  - text: |
      ich fahre am [Montag](day) doch nicht nach [Bonn](city)
    metadata: {nluaug: "translate: NAME:4f49cb02d981:e0bd9a91aa1f"}
  - text: |
      mein Zug nach [Bremen](city) ist [gestern](day) ausgefallen, ich will den Fahrpreis zurück
    metadata: {nluaug: "translate: NAME:aa503a02517e:e0bd9a91aa1f"}
  - text: |
      lösch meine Reservierung nach [Hamburg](city)
    metadata: {nluaug: "translate: NAME:a493cc47c51e"}
  - text: |
      bitte storniere die [drei](count) Plätze nach [Köln](city)
    metadata: {nluaug: "translate: NAME:6794bb7461fa"}
  - text: |
      bekomme ich den Preis für die Rückfahrt aus [Leipzig](city) wieder
    metadata: {nluaug: "translate: NAME:20fead29e1e6:69d7dd504591"}
  - text: |
      wann wird mir der Betrag erstattet
    metadata: {nluaug: "translate: NAME:a141989d60e8:0a2f1ea5e290"}
  - text: |
      mir wurde für das Ticket nach [Mainz](city) zu viel berechnet
    metadata: {nluaug: "translate: NAME:bf12ed55c748:6fed4f7c3ebb"}
  - text: |
      ich brauche die [2](count) Karten für [Samstag](day) nicht mehr
    metadata: {nluaug: "translate: NAME:eaf956c0c233:91ef263089cc"}
  - text: |
      gib mir eine Erstattung für [heute](day)
    metadata: {nluaug: "translate: NAME:e7a97b069d3c"}
  - text: |
      ist mein Sparpreisticket erstattungsfähig
    metadata: {nluaug: "translate: NAME:17109dd11b94:c90a15e67017"}
  - text: |
      Erstattung für [5](count) Tickets nach [Dresden](city) beantragen
    metadata: {nluaug: "translate: NAME:87c4a2b81fe2:7f3d74b137d7"}
  - text: |
      was muss ich tun, um die Fahrt nach [Zürich](city) zu stornieren
    metadata: {nluaug: "translate: NAME:8cecf57fc941:2c66e9490fde"}
  - text: |
      ich warte noch auf mein Geld für [Stuttgart](city)
    metadata: {nluaug: "translate: NAME:2aad2307f412:4b91d49cac39"}
  - text: |
      mir wurde doppelt abgebucht
    metadata: {nluaug: "translate: NAME:3d26b321b24d"}
  - text: |
      erstatte mir die [zwei](count) Fahrkarten nach [Berlin](city)
    metadata: {nluaug: "translate: NAME:1e6faa1933e2:88d30c2c410f"}
  - text: |
      ich habe den Zug nach [Nürnberg](city) [heute](day) verpasst, kriege ich was zurück
    metadata: {nluaug: "translate: NAME:bd3cbe3290ea:63bbd564566a"}
  - text: |
      ich möchte vom Kauf zurücktreten
    metadata: {nluaug: "translate: NAME:434227d66609:8a77b4b1e488"}
  - text: |
      ich bin krank und muss die Fahrt [morgen](day) absagen
    metadata: {nluaug: "translate: NAME:50a6b13cb7c6:6500b8f90c07"}
  - text: |
      ich möchte für [Mittwoch](day) stornieren
    metadata: {nluaug: "translate: NAME:d3b4775fb46b"}
  - text: |
      ich habe die falsche Fahrkarte gekauft
    metadata: {nluaug: "translate: NAME:a0ea5202872c"}
  - text: |
      ich kann am [Freitag](day) nicht mehr fahren
    metadata: {nluaug: "translate: NAME:d307d7682b69"}
  - text: |
      kann ich [zwei](count) Tickets zurückgeben
    metadata: {nluaug: "translate: NAME:b14ea2baa25e"}
  - text: |
      wie beantrage ich eine Entschädigung
    metadata: {nluaug: "translate: NAME:9dca0d759b78"}
  - text: |
      storniere [eins](count) meiner Tickets
    metadata: {nluaug: "translate: NAME:a91f23955076"}
  - text: |
      meine Reise nach [Erfurt](city) fällt aus, erstatte sie mir
    metadata: {nluaug: "translate: NAME:e46ff4ce0f5f"}
  - text: |
      bekomme ich Geld für ein unbenutztes Ticket zurück
    metadata: {nluaug: "translate: NAME:35cc9ff757a2"}
  - text: |
      ich will mein Geld zurück
    metadata: {nluaug: "translate: NAME:edef44fc7adc:0574568b7987"}
  - text: |
      Buchung nach [München](city) für [morgen](day) stornieren
    metadata: {nluaug: "translate: NAME:bab766e76760:b22fed2e873a"}
  - text: |
      wir haben [vier](count) Tickets nicht gebraucht, bitte erstatten
    metadata: {nluaug: "translate: NAME:41c15d562aa0:a740a90b3650"}
  - text: |
      ich habe aus Versehen für [Dienstag](day) gebucht
    metadata: {nluaug: "translate: NAME:e33d895424bd:39ad06d9e711"}
  - text: |
      überweist mir das Geld für die Fahrt nach [Wien](city) zurück
    metadata: {nluaug: "translate: NAME:c20501faf44a:e202f47e1b60"}
  - text: |
      mach meine letzte Buchung rückgängig
    metadata: {nluaug: "translate: NAME:107193cfb6a5:505a5f9daa98"}
  - text: |
      ich will eine Entschädigung für die Verspätung am [Sonntag](day)
    metadata: {nluaug: "translate: NAME:44a5de6d141b:8a77b4b1e488"}
  - text: |
      Storno für [übermorgen](day) bitte
    metadata: {nluaug: "translate: NAME:a021b6182089:a740a90b3650"}
  - text: |
      kann ich die Buchung für [nächsten Freitag](day) kostenlos stornieren
    metadata: {nluaug: "translate: NAME:70e858beedc4:ad17bb11a956"}
  - text: |
      ich möchte meine Monatskarte zurückgeben
    metadata: {nluaug: "translate: NAME:861b6f9259b9:7f3d74b137d7"}
  - text: |
      Geld zurück für [Hannover](city) am [Dienstag](day)
    metadata: {nluaug: "translate: NAME:bcb0711ba7bb:39ad06d9e711"}
  - text: |
      unsere Pläne haben sich geändert, bitte [Samstag](day) stornieren
    metadata: {nluaug: "translate: NAME:ef01d3e9a2d5:a9b8a2162021"}
  - text: |
      ich will meine Fahrgastrechte für die Fahrt nach [Düsseldorf](city) geltend machen
    metadata: {nluaug: "translate: NAME:4a270ee540f8:16f3912131b3"}
- intent: find_train
  examples:
  - text: |
      was ist die schnellste Strecke nach [Frankfurt am Main](city)
    metadata: {nluaug: "translate: NAME:bee64ef16022:91ef263089cc"}
  - text: |
      zeig mir den Fahrplan für [Sonntag](day)
    metadata: {nluaug: "translate: NAME:95cf513dd2a7"}
  - text: |
      Zugauskunft für [Düsseldorf](city) bitte
    metadata: {nluaug: "translate: NAME:c07fdacfc970:24ca930bbf04"}
  - text: |
      plane mir für [Mittwoch](day) eine Fahrt nach [Zürich](city)
    metadata: {nluaug: "translate: NAME:8498510d2612:6fed4f7c3ebb"}
  - text: |
      liste alle Abfahrten Richtung [Dortmund](city) auf
    metadata: {nluaug: "translate: NAME:841f4a7cc872:e50426d9585d"}
  - text: |
      sag mir die Fahrzeiten nach [Lübeck](city) für [Samstag](day)
    metadata: {nluaug: "translate: NAME:9b0654913fef:002edf883b50"}
  - text: |
      ich brauche [nächsten Freitag](day) eine frühe Verbindung nach [Graz](city)
    metadata: {nluaug: "translate: NAME:084986475cc3:70d388712f66"}
  - text: |
      wo steige ich auf dem Weg nach [Freiburg im Breisgau](city) um
    metadata: {nluaug: "translate: NAME:4f55d5271194:c58521492bc9"}
  - text: |
      schau mal nach Zügen für [morgen früh](day)
    metadata: {nluaug: "translate: NAME:61de7aa15563:d91d6b4173e0"}
  - text: |
      gibt es auch einen späteren Zug nach [Aachen](city)
    metadata: {nluaug: "translate: NAME:02f90a08fa18:4b91d49cac39"}
  - text: |
      ich möchte am [Donnerstag](day) nach [Stuttgart](city) fahren
    metadata: {nluaug: "translate: NAME:cc2d9705a2f5:88d30c2c410f"}
  - text: |
      wann kann ich [übermorgen](day) von [Basel](city) zurückfahren
    metadata: {nluaug: "translate: NAME:a91d2ca69290:733cd47be3c9"}
  - text: |
      kommt man mit der Bahn bis [Bad Homburg](city)
    metadata: {nluaug: "translate: NAME:ba1b55353456:ad17bb11a956"}
  - text: |
      fährt am [Samstag](day) ein Nachtzug nach [Wien](city)
    metadata: {nluaug: "translate: NAME:8766460a4d8e:505a5f9daa98"}
  - text: |
      wie komme ich nach [Dresden](city)
    metadata: {nluaug: "translate: NAME:bb2ed96cfcaa"}
  - text: |
      ich suche einen ICE von [Hannover](city) nach [München](city)
    metadata: {nluaug: "translate: NAME:24a52a5a67c3:575bcb78bf32"}
  - text: |
      Abfahrtszeiten für [Montag](day) bitte
    metadata: {nluaug: "translate: NAME:c3693aef8bb6:c90a15e67017"}
  - text: |
      such mir eine Verbindung nach [Nürnberg](city)
    metadata: {nluaug: "translate: NAME:61d18fc554cd"}
  - text: |
      gibt es am [Freitag](day) einen Zug nach [Bremen](city)
    metadata: {nluaug: "translate: NAME:9f2d52c07717"}
  - text: |
      ich muss [heute](day) nach [Heidelberg](city)
    metadata: {nluaug: "translate: NAME:3e7d23c279e4"}
  - text: |
      Züge nach [Köln](city) [morgen](day)
    metadata: {nluaug: "translate: NAME:ece11bd2f243"}
  - text: |
      erste Abfahrt nach [Berlin](city) [morgen](day)
    metadata: {nluaug: "translate: NAME:f83e79059df5"}
  - text: |
      welche Züge fahren morgen nach [Erfurt](city)
    metadata: {nluaug: "translate: NAME:6629dbef4a86"}
  - text: |
      was fährt [heute Abend](day) nach [Leipzig](city)
    metadata: {nluaug: "translate: NAME:a118aa5b0824"}
  - text: |
      gibt es eine Direktverbindung nach [Münster](city)
    metadata: {nluaug: "translate: NAME:b843c756c03f"}
  - text: |
      Abfahrtszeiten der Züge nach [Berlin](city)
    metadata: {nluaug: "translate: NAME:5f47f7956b02"}
  - text: |
      um wie viel Uhr fährt der letzte Zug nach [Bad Homburg](city)
    metadata: {nluaug: "translate: NAME:adc222e68a1b"}
  - text: |
      wann fährt der nächste Zug nach [Hamburg](city)
    metadata: {nluaug: "translate: NAME:c1de2e7064b3:69d7dd504591"}
  - text: |
      wie oft fährt die Bahn [samstags](day) nach [Potsdam](city)
    metadata: {nluaug: "translate: NAME:b182963b7cd4:0a2f1ea5e290"}
  - text: |
      muss ich nach [Kiel](city) umsteigen
    metadata: {nluaug: "translate: NAME:257c1ecedd8f:4b91d49cac39"}
  - text: |
      wann geht [heute](day) der letzte Zug nach [Bonn](city)
    metadata: {nluaug: "translate: NAME:310766fed6ce:b22fed2e873a"}
  - text: |
      welchen Zug soll ich am [Dienstag](day) nach [Mainz](city) nehmen
    metadata: {nluaug: "translate: NAME:f50b8860a19f:24ca930bbf04"}
  - text: |
      wann fährt die nächste Bahn
    metadata: {nluaug: "translate: NAME:b2bb3736e924:2c66e9490fde"}
  - text: |
      um wie viel Uhr geht der Regionalzug nach [Ulm](city)
    metadata: {nluaug: "translate: NAME:ef7701fd9243:e839dfce4b53"}
  - text: |
      wir wollen mit [vier](count) Personen am [Sonntag](day) nach [Salzburg](city), welche Züge gibt es
    metadata: {nluaug: "translate: NAME:26272d51bd9c:63bbd564566a"}
  - text: |
      ab wann fahren am [Montag](day) die Züge
    metadata: {nluaug: "translate: NAME:8555711c2b78:84eacf80b8c4"}
  - text: |
      über welche Route geht es nach [Rostock](city)
    metadata: {nluaug: "translate: NAME:1db2e4a58b80:55e56ad28534"}
  - text: |
      welche Möglichkeiten habe ich [heute Nachmittag](day) nach [Kassel](city)
    metadata: {nluaug: "translate: NAME:d04dc7faf66d:b6580e3e247e"}
  - text: |
      fährt noch eine S-Bahn nach [Essen](city)
    metadata: {nluaug: "translate: NAME:4a8870f715b9:e84afe1f9ba6"}
  - text: |
      wann muss ich los, um am [Mittwoch](day) mittags in [Bern](city) zu sein
    metadata: {nluaug: "translate: NAME:e616dc36f8f2:e121fa8e6ed5"}
  - text: |
      am [Donnerstag](day) nach [Augsburg](city), was fährt da
    metadata: {nluaug: "translate: NAME:ef1e8c9f2739:e121fa8e6ed5"}
- intent: lost_item
  examples:
  - text: |
      wie lange werden Fundsachen aufbewahrt
    metadata: {nluaug: "translate: NAME:9c3c0f1103c0:b6580e3e247e"}
  - text: |
      mir sind am [Freitag](day) die [Kopfhörer](item) aus der Tasche gefallen
    metadata: {nluaug: "translate: NAME:4e4eccd512f7:c58521492bc9"}
  - text: |
      auf der Fahrt nach [Dresden](city) ist mir meine [EC-Karte](item) abhandengekommen
    metadata: {nluaug: "translate: NAME:986ec94ec43c:3315b4e514d0"}
  - text: |
      meine Tochter hat ihren [Teddybären](item) im Zug liegen lassen
    metadata: {nluaug: "translate: NAME:fa3121a9e5a9"}
  - text: |
      meine [Brille](item) ist am [Montag](day) verloren gegangen
    metadata: {nluaug: "translate: NAME:42c1d2fe4fd6"}
  - text: |
      ich finde meine [Schlüssel](item) nicht
    metadata: {nluaug: "translate: NAME:a65f1248e96f"}
  - text: |
      einen verlorenen [Mantel](item) melden
    metadata: {nluaug: "translate: NAME:001056a52cc4"}
  - text: |
      hat jemand einen [Geldbeutel](item) abgegeben
    metadata: {nluaug: "translate: NAME:1f9bc46bc372"}
  - text: |
      ich habe etwas im Zug liegen lassen
    metadata: {nluaug: "translate: NAME:881079161d79"}
  - text: |
      ich habe meinen [Laptop](item) auf meinem Platz vergessen
    metadata: {nluaug: "translate: NAME:f393c88abac4"}
  - text: |
      ich habe [heute](day) mein [Handy](item) verloren
    metadata: {nluaug: "translate: NAME:313b9c5ee443"}
  - text: |
      mein [Koffer](item) ist noch im Zug nach [Leipzig](city)
    metadata: {nluaug: "translate: NAME:59a76163e5ca"}
  - text: |
      wie bekomme ich meine [Tasche](item) zurück
    metadata: {nluaug: "translate: NAME:d1256e22cfb3"}
  - text: |
      ich habe meinen [Regenschirm](item) im Zug liegen lassen
    metadata: {nluaug: "translate: NAME:d5f18d142059"}
  - text: |
      hat jemand einen [schwarzen Rucksack](item) gefunden
    metadata: {nluaug: "translate: NAME:b09d0d514228"}
  - text: |
      wurde [gestern](day) in [Köln](city) ein [Rucksack](item) gefunden
    metadata: {nluaug: "translate: NAME:fdc532f6d05a:002edf883b50"}
  - text: |
      wo ist das Fundbüro
    metadata: {nluaug: "translate: NAME:434a55b652d7:8a77b4b1e488"}
  - text: |
      ich vermisse seit [Dienstag](day) meinen [Ausweis](item)
    metadata: {nluaug: "translate: NAME:de275d73d8da:a9b8a2162021"}
  - text: |
      ich bin in [Hannover](city) ohne mein [Gepäck](item) ausgestiegen
    metadata: {nluaug: "translate: NAME:37a174f28763:63bbd564566a"}
  - text: |
      kann ich meine [Kamera](item) [morgen](day) in [Berlin](city) abholen
    metadata: {nluaug: "translate: NAME:a0594b0d7d51:91ef263089cc"}
  - text: |
      ist meine [Mütze](item) inzwischen aufgetaucht
    metadata: {nluaug: "translate: NAME:94226fd3152f:3a35537b854f"}
  - text: |
      meine [Jacke](item) hängt noch im ICE nach [München](city)
    metadata: {nluaug: "translate: NAME:7a8f5744a3cf:9cb94380b701"}
  - text: |
      an wen wende ich mich wegen eines verlorenen [Eherings](item)
    metadata: {nluaug: "translate: NAME:1f06ec842584:a740a90b3650"}
  - text: |
      habt ihr im Zug aus [Bremen](city) einen [roten Schal](item) gefunden
    metadata: {nluaug: "translate: NAME:151fc56e1037:0a2f1ea5e290"}
  - text: |
      mein Sohn hat am [Mittwoch](day) seinen [Schulranzen](item) in der Bahn vergessen
    metadata: {nluaug: "translate: NAME:4ddb6562da9c:e0bd9a91aa1f"}
  - text: |
      mein [Tablet](item) ist weg
    metadata: {nluaug: "translate: NAME:622ac602b780:002edf883b50"}
  - text: |
      ich suche meine [Uhr](item), sie lag im Zug nach [Stuttgart](city)
    metadata: {nluaug: "translate: NAME:05f8ae4b1201:55e56ad28534"}
  - text: |
      [Handschuhe](item) am [Samstag](day) im Regionalzug nach [Ulm](city) verloren
    metadata: {nluaug: "translate: NAME:3f28677fbb55:a9b8a2162021"}
  - text: |
      liegt mein [Reisepass](item) im Fundbüro in [Frankfurt am Main](city)
    metadata: {nluaug: "translate: NAME:0352f527e429:0574568b7987"}
  - text: |
      wir haben den [Kinderwagen](item) am Bahnsteig in [Mainz](city) stehen lassen
    metadata: {nluaug: "translate: NAME:f0cc25b86529:330996ae64cb"}
  - text: |
      ich möchte eine Verlustmeldung für meine [Handtasche](item) aufgeben
    metadata: {nluaug: "translate: NAME:3a97b634a903:ad17bb11a956"}
  - text: |
      könnt ihr nachsehen, ob mein [Ladekabel](item) gefunden wurde
    metadata: {nluaug: "translate: NAME:f2102905c74a:26e0279530f2"}
  - text: |
      am [Donnerstag](day) ist mein [Buch](item) im Zug nach [Wien](city) geblieben
    metadata: {nluaug: "translate: NAME:34d58a75c921:733cd47be3c9"}
  - text: |
      meine Frau vermisst ihre [Sonnenbrille](item)
    metadata: {nluaug: "translate: NAME:1df634f5c9e2:7f3d74b137d7"}
  - text: |
      meine [Sporttasche](item) liegt noch in der Gepäckablage
    metadata: {nluaug: "translate: NAME:71cfa721709b:3a35537b854f"}
  - text: |
      kann ich das gefundene [Portemonnaie](item) [heute Abend](day) abholen
    metadata: {nluaug: "translate: NAME:3130aa0a6645:d91d6b4173e0"}
  - text: |
      hat der Schaffner am [Sonntag](day) eine [Gitarre](item) gefunden
    metadata: {nluaug: "translate: NAME:13cd82d9f208:d91d6b4173e0"}
  - text: |
      ich habe [Autoschlüssel](item) und [Führerschein](item) im Abteil vergessen
    metadata: {nluaug: "translate: NAME:6ed2ce1457e2:ad17bb11a956"}
  - text: |
      ich habe [gestern](day) Sachen in der Bahn verloren
    metadata: {nluaug: "translate: NAME:388cfeb587e3:b22fed2e873a"}
  - text: |
      könnt ihr mir mein verlorenes [Smartphone](item) nach [Zürich](city) schicken
    metadata: {nluaug: "translate: NAME:0570572d9a38:e839dfce4b53"}
  - text: |
      seit [heute Morgen](day) fehlt mein [Fahrradhelm](item)
    metadata: {nluaug: "translate: NAME:9d55d8b2b2b9:819287d1ebd9"}
  - text: |
      hilf mir, meine [Aktentasche](item) wiederzufinden
    metadata: {nluaug: "translate: NAME:282b163bd5bd:6500b8f90c07"}
  - text: |
      ist in [Hamburg](city) eine [blaue Trinkflasche](item) abgegeben worden
    metadata: {nluaug: "translate: NAME:c8b880cba3cc:87776c9f7799"}
  - text: |
      ich glaube, mein [Pullover](item) liegt noch im Bordbistro
    metadata: {nluaug: "translate: NAME:1f6f0154220c:652577f2c7c6"}
  - text: |
      mein Opa hat am [Freitag](day) in [Bonn](city) seinen [Gehstock](item) vergessen
    metadata: {nluaug: "translate: NAME:d014152e3664:0a2f1ea5e290"}
- intent: buy_ticket
  examples:
  - text: |
      ich nehme das Sparpreisticket für [Samstag](day)
    metadata: {nluaug: "translate: NAME:1b39ffdb85af:63bbd564566a"}
  - text: |
      gib mir die günstigste Fahrkarte nach [Nürnberg](city)
    metadata: {nluaug: "translate: NAME:e34d62c9c179:c90a15e67017"}
  - text: |
      mach eine Buchung für [8](count) Personen nach [Salzburg](city)
    metadata: {nluaug: "translate: NAME:e7501579bf5f:7b47289858c0"}
  - text: |
      kannst du mir einen Sitzplatz im ICE nach [Hannover](city) reservieren
    metadata: {nluaug: "translate: NAME:53e738bbd0db:7f3d74b137d7"}
  - text: |
      ich will meine Fahrkarte jetzt bezahlen
    metadata: {nluaug: "translate: NAME:7381d056260b:28f3deef6449"}
  - text: |
      ich möchte eine Monatskarte bestellen
    metadata: {nluaug: "translate: NAME:367b21b6009f:a9b8a2162021"}
  - text: |
      [zwei](count) Erwachsene nach [Frankfurt am Main](city) für [übermorgen](day)
    metadata: {nluaug: "translate: NAME:f71f3525dd0c:c38c5a4ea1b8"}
  - text: |
      nach [Bad Kissingen](city) bitte [5](count) Einzelfahrkarten
    metadata: {nluaug: "translate: NAME:1e87f6c98bbd:88d30c2c410f"}
  - text: |
      eine einfache Fahrt nach [Stuttgart](city) bitte
    metadata: {nluaug: "translate: NAME:4af04ffd9a34:69d7dd504591"}
  - text: |
      bekomme ich noch [vier](count) Fahrkarten für [morgen früh](day)
    metadata: {nluaug: "translate: NAME:c42531d6aff4:97aecc82527d"}
  - text: |
      reserviere [zwei](count) Plätze nach [Hamburg](city) am [Sonntag](day)
    metadata: {nluaug: "translate: NAME:c55c2f627a2a"}
  - text: |
      ich fahre am [Montag](day) nach [Kiel](city) und brauche noch eine Karte
    metadata: {nluaug: "translate: NAME:5cfd4716ca54:c521e0d9f434"}
  - text: |
      bestell [3](count) Fahrkarten nach [Kassel](city) für [Dienstag](day)
    metadata: {nluaug: "translate: NAME:136644780134"}
  - text: |
      ich hätte gern [6](count) Karten für den Zug nach [Erfurt](city)
    metadata: {nluaug: "translate: NAME:cd621d7d2be9:b22fed2e873a"}
  - text: |
      ich will [zwei](count) Tickets nach [Köln](city)
    metadata: {nluaug: "translate: NAME:91bef90dbc1f"}
  - text: |
      buch mir den Zug nach [St. Gallen](city)
    metadata: {nluaug: "translate: NAME:7294e13d9263"}
  - text: |
      [4](count) Fahrkarten nach [München](city) bitte
    metadata: {nluaug: "translate: NAME:ac9a56e1e074"}
  - text: |
      ich will [sechs](count) Fahrkarten kaufen
    metadata: {nluaug: "translate: NAME:8cebfa2385f0"}
  - text: |
      ich möchte eine Fahrt nach [Heidelberg](city) bezahlen
    metadata: {nluaug: "translate: NAME:ff3042d204f0"}
  - text: |
      buche [einen](count) Platz nach [Berlin](city) für [morgen](day)
    metadata: {nluaug: "translate: NAME:412b0de5aabe"}
  - text: |
      verkauf mir eine Tageskarte
    metadata: {nluaug: "translate: NAME:dd97aa88600c"}
  - text: |
      besorg mir ein Ticket für [Freitag](day)
    metadata: {nluaug: "translate: NAME:cdd1c9b51976"}
  - text: |
      kaufe [2](count) Rückfahrkarten nach [Tübingen](city) für [Samstag](day)
    metadata: {nluaug: "translate: NAME:113a86274743"}
  - text: |
      wir brauchen [fünf](count) Fahrkarten für [heute](day)
    metadata: {nluaug: "translate: NAME:e48450f0563d"}
  - text: |
      ich brauche für [Montag](day) ein Ticket nach [Bremen](city)
    metadata: {nluaug: "translate: NAME:128f1ceae4b7:3a23749f4ff8"}
  - text: |
      einmal hin und zurück nach [Bonn](city)
    metadata: {nluaug: "translate: NAME:c67d0ccb3335:7f3d74b137d7"}
  - text: |
      kann ich [drei](count) Plätze für [Samstag](day) buchen
    metadata: {nluaug: "translate: NAME:318a53770d80:7b47289858c0"}
  - text: |
      kauf [2](count) Tickets nach [Leipzig](city) für [heute](day)
    metadata: {nluaug: "translate: NAME:f00e1ead26ba:87776c9f7799"}
  - text: |
      ich hätte gern eine Fahrkarte erster Klasse nach [Wien](city)
    metadata: {nluaug: "translate: NAME:ea0739f9a41c:e0bd9a91aa1f"}
  - text: |
      wir brauchen [fünf](count) Fahrscheine für [Donnerstag](day)
    metadata: {nluaug: "translate: NAME:1de9460a33b7:505a5f9daa98"}
  - text: |
      für [Mittwoch](day) bitte [vier](count) Rückfahrkarten nach [Dresden](city)
    metadata: {nluaug: "translate: NAME:52936054b09a:747114082567"}
  - text: |
      ich möchte einen Fahrschein nach [Mainz](city) lösen
    metadata: {nluaug: "translate: NAME:20dabbedc750:7b47289858c0"}
  - text: |
      Ticket für [heute Abend](day) nach [Düsseldorf](city) kaufen
    metadata: {nluaug: "translate: NAME:698d3e53a368:87776c9f7799"}
  - text: |
      bitte [drei](count) Kinderfahrkarten dazubuchen
    metadata: {nluaug: "translate: NAME:4496c6b15c36:16f3912131b3"}
  - text: |
      kann ich hier ein Ticket nach [Zürich](city) kaufen
    metadata: {nluaug: "translate: NAME:4c57b397a272:70d388712f66"}
  - text: |
      ich würde gern für [nächsten Freitag](day) buchen
    metadata: {nluaug: "translate: NAME:2e38eec0e39d:d91d6b4173e0"}
  - text: |
      buch uns [sieben](count) Plätze im Nachtzug nach [Graz](city)
    metadata: {nluaug: "translate: NAME:75e0197fdbb7:0a2f1ea5e290"}
  - text: |
      ich benötige am [Donnerstag](day) eine Rückfahrkarte nach [Ulm](city)
    metadata: {nluaug: "translate: NAME:78dfea1e0ee1:e50426d9585d"}
  - text: |
      [1](count) Ticket zweiter Klasse nach [Dortmund](city)
    metadata: {nluaug: "translate: NAME:577c424008f9:e839dfce4b53"}
  - text: |
      wir möchten ein Gruppenticket für [zehn](count) Leute nach [Rostock](city)
    metadata: {nluaug: "translate: NAME:35eb72d60905:2c66e9490fde"}
  - text: |
      Hin- und Rückfahrt nach [Basel](city) am [Mittwoch](day) buchen
    metadata: {nluaug: "translate: NAME:e9ba695d56a7:505a5f9daa98"}
  - text: |
      stell mir ein Ticket nach [Potsdam](city) für [heute](day) aus
    metadata: {nluaug: "translate: NAME:7780e1bd2d5d:330996ae64cb"}
# The lines below keep each example's id, language and corpus for nluaug-hf.
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:574373aaaca6:0a2f1ea5e290", "words": "82119a4f79", "content": "5e1669bcb5", "at": 0}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:690c5956e523:c58521492bc9", "words": "2ed19d7aa2", "content": "d9cad99b73", "at": 1}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:899418a5040c:39ad06d9e711", "words": "c0acc12bfb", "content": "d96afa9b8d", "at": 8}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "f4d83e03ed3d@d91d6b4173e0", "words": "1dfbfb59bc", "content": "941efa11f2", "at": 9}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:b2c0932d421d:2c66e9490fde", "words": "02e4edc783", "content": "52ae28a22a", "at": 12}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:17e0b1369886:55e56ad28534", "words": "3805991472", "content": "1a21930868", "at": 15}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:6997859594aa:87776c9f7799", "words": "d896b5835f", "content": "188c8db980", "at": 16}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:ba394c5fa47c:8a77b4b1e488", "words": "516afca016", "content": "806e28d8ae", "at": 17}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "0f892e08641f@0a2f1ea5e290", "words": "6cdd1ea967", "content": "74c5b054a9", "at": 23}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:dd91b9d9398e:4b91d49cac39", "words": "26643b0463", "content": "8c7524a1b3", "at": 26}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:0720230c20e4:70d388712f66", "words": "0f5680fb85", "content": "06103081e1", "at": 27}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:14d85b11668a:e839dfce4b53", "words": "80317b5b8b", "content": "9e0852c2b1", "at": 33}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:7215d55a452f:0a2f1ea5e290", "words": "c1e0874279", "content": "efbf43d9da", "at": 36}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:e7250abab15f:84eacf80b8c4", "words": "e7f02c6b57", "content": "6cad166c7c", "at": 39}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:add4ff15c782:3315b4e514d0", "words": "5439571890", "content": "3868a53283", "at": 45}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "e43716f398b1@88d30c2c410f", "words": "abb6b49b13", "content": "aeab3d6182", "at": 46}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:75945507d8a4:39ad06d9e711", "words": "24aabebe30", "content": "e452508ac4", "at": 57}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:bceaff1781fc:6a8f6a169ffc", "words": "812cc47add", "content": "57eab9b228", "at": 58}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:0b225ce3f7e2:002edf883b50", "words": "d36a9034ed", "content": "e7a7303c22", "at": 60}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:2c9f4f0604c8:b22fed2e873a", "words": "b44515528c", "content": "83ff0a16d2", "at": 62}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:3160ea025083:652577f2c7c6", "words": "337102d13c", "content": "968c02f7f8", "at": 72}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:da27397978ba:6a8f6a169ffc", "words": "b93e89883e", "content": "886c3e14e0", "at": 80}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:b84fbf710ba6:e839dfce4b53", "words": "1df4057514", "content": "33897c7729", "at": 81}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "443e2d5c923a@417904e91f5c", "words": "3020d73da8", "content": "d363c34604", "at": 83}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "2e9dce64924d@97aecc82527d", "words": "3cc0eb2496", "content": "9a55681d5f", "at": 86}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "de16efbdf0e2@3a35537b854f", "words": "8f830468e8", "content": "a1193ffd24", "at": 113}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "0d7e0aeae32c@ad17bb11a956", "words": "30cd9cb8fb", "content": "635537d8f4", "at": 114}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "468321130240@ff8c6b0af014", "words": "cc4ab2191d", "content": "bbc2437e5b", "at": 115}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "f2dec84217a2@a740a90b3650", "words": "025597349f", "content": "3cdb254e96", "at": 116}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "fb550e96741e@3315b4e514d0", "words": "c76448cb2e", "content": "b3066eb940", "at": 117}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "d43b6b4af065@7f3d74b137d7", "words": "4f8f2dfc60", "content": "d64028c2b9", "at": 118}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "6c7ab421687a@a22b672b93b0", "words": "c56dadcd2e", "content": "5cc3f958c7", "at": 129}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:e92fc3e5499b:2c66e9490fde", "words": "957fb307cd", "content": "b43d553606", "at": 195}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:2604c8134e7c:0574568b7987", "words": "224227aae9", "content": "f48cc38b68", "at": 196}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:f555acca17ed:ad17bb11a956", "words": "b9336fcf5b", "content": "15a59e6e93", "at": 197}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:6ed00d9c7440:3a35537b854f", "words": "61f3c7d96b", "content": "5028008466", "at": 198}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:83cc69627829:69d7dd504591", "words": "71a171acb6", "content": "5964901542", "at": 199}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:a7ba2d0c34cd:6500b8f90c07", "words": "3794901636", "content": "118bc8f5cf", "at": 200}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:7c7e1cc78717:e50426d9585d", "words": "30e2a9f54b", "content": "7c7242d618", "at": 201}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:859c9a930217:a9b8a2162021", "words": "eda14adbd1", "content": "f2b999e83a", "at": 202}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:55a28454525a:c58521492bc9", "words": "2ff04cfb1c", "content": "7ea191061b", "at": 203}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:f5187da5862b:0a2f1ea5e290", "words": "25e867fab5", "content": "45515db9c2", "at": 204}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4d663b4937c9:6a8f6a169ffc", "words": "8f669e12dc", "content": "f34dd9ff92", "at": 2}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4cb1ed35ad64:330996ae64cb", "words": "2d5bf26315", "content": "c2fcb12f94", "at": 6}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:d88bf20a2ab3:88d30c2c410f", "words": "e09e585938", "content": "ca59e44be5", "at": 7}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:85e6ba004fa0:8a77b4b1e488", "words": "f5f1e7fc1d", "content": "4667ccf6e9", "at": 11}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:394e21ae4f63:6500b8f90c07", "words": "0aa76ec069", "content": "efb91dbccf", "at": 14}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:729770b3f988:8a77b4b1e488", "words": "36b8017557", "content": "0cc0b479e9", "at": 18}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:fc4aecd8cc10:26e0279530f2", "words": "a7daba962a", "content": "22eba58713", "at": 20}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:82fff280b04c:7f3d74b137d7", "words": "897f4860c5", "content": "3209388c44", "at": 21}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4238fcc7816d:6500b8f90c07", "words": "90dcf9564d", "content": "73a21eb450", "at": 24}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4f49cb02d981:e0bd9a91aa1f", "words": "6bfb13631b", "content": "afcaf59505", "at": 30}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:aa503a02517e:e0bd9a91aa1f", "words": "815668bd6a", "content": "930f26efcd", "at": 35}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "40532621fc02@9cb94380b701", "words": "a78b4f2a93", "content": "cef32014fa", "at": 37}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "a469c8221954@e202f47e1b60", "words": "d23042cfb9", "content": "ff1af318a5", "at": 43}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:20fead29e1e6:69d7dd504591", "words": "440acca02a", "content": "93d6176f51", "at": 48}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:a141989d60e8:0a2f1ea5e290", "words": "32007b5a13", "content": "7aee11e794", "at": 52}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:bf12ed55c748:6fed4f7c3ebb", "words": "a3fa75a16b", "content": "f4488333f1", "at": 53}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:eaf956c0c233:91ef263089cc", "words": "5da93189c4", "content": "9837fae1bd", "at": 54}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "a27f65fc85de@c521e0d9f434", "words": "ad8d8ae5f6", "content": "217ff49c10", "at": 56}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:17109dd11b94:c90a15e67017", "words": "1dca67f91b", "content": "d456f39e9c", "at": 63}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:87c4a2b81fe2:7f3d74b137d7", "words": "18fffbcc8f", "content": "d23a38a89d", "at": 66}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:8cecf57fc941:2c66e9490fde", "words": "a648349738", "content": "e4a4ee6595", "at": 68}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:2aad2307f412:4b91d49cac39", "words": "8b8375f9c5", "content": "d7dab2b454", "at": 74}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "eb8c6ba1f12b@6fed4f7c3ebb", "words": "0970ef53dd", "content": "75500e165f", "at": 75}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1e6faa1933e2:88d30c2c410f", "words": "d7c4fe9ed6", "content": "527d6ba70b", "at": 78}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:bd3cbe3290ea:63bbd564566a", "words": "a0e4b6f628", "content": "f101965773", "at": 79}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:434227d66609:8a77b4b1e488", "words": "9768be43fa", "content": "55887a6141", "at": 84}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:50a6b13cb7c6:6500b8f90c07", "words": "aef127512b", "content": "8790656fb9", "at": 89}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "508286eeea60@c90a15e67017", "words": "027763e18c", "content": "5f4760b4c5", "at": 119}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "758a7d7979e5@c58521492bc9", "words": "35554d2f1e", "content": "ffa725bfa6", "at": 120}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "94aaa2847124@a9b8a2162021", "words": "7517c6348e", "content": "fd1a6e76f2", "at": 121}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "65960fcd64a6@63bbd564566a", "words": "6efdff0236", "content": "96500cebd1", "at": 122}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "a3f28b7e3611@747114082567", "words": "770755aa01", "content": "57d0e385ca", "at": 123}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "fc7f4c343e81@4b91d49cac39", "words": "1a479b6bd8", "content": "5ad2007ed6", "at": 124}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "b971aa2a7a20@6500b8f90c07", "words": "c626676439", "content": "95e0a07f07", "at": 125}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "97a6cb315445@b6580e3e247e", "words": "142896c1ec", "content": "0207e6a2c7", "at": 126}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:edef44fc7adc:0574568b7987", "words": "4789e0b0e6", "content": "554b9c1f70", "at": 205}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:bab766e76760:b22fed2e873a", "words": "08c69b03de", "content": "f5ef331d41", "at": 206}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:41c15d562aa0:a740a90b3650", "words": "acae1e5c51", "content": "9759a65875", "at": 207}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:e33d895424bd:39ad06d9e711", "words": "f47bdff09e", "content": "5f3c75eacf", "at": 208}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:c20501faf44a:e202f47e1b60", "words": "f959d528f6", "content": "106c1c994a", "at": 209}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:107193cfb6a5:505a5f9daa98", "words": "71ac877351", "content": "1a20747356", "at": 210}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:44a5de6d141b:8a77b4b1e488", "words": "ef1b33c1a5", "content": "77dd4ae040", "at": 211}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:a021b6182089:a740a90b3650", "words": "a4271f97ef", "content": "188f24f7c9", "at": 212}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:70e858beedc4:ad17bb11a956", "words": "9b0ffbc398", "content": "01dcf083d6", "at": 213}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:861b6f9259b9:7f3d74b137d7", "words": "89a35d4fe3", "content": "07cfd3ebc3", "at": 214}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:bcb0711ba7bb:39ad06d9e711", "words": "af41c92fdc", "content": "e0d0e51f21", "at": 215}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:ef01d3e9a2d5:a9b8a2162021", "words": "c2decc880a", "content": "6d7fdd1299", "at": 216}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4a270ee540f8:16f3912131b3", "words": "0f9b16615c", "content": "fdc82e504f", "at": 217}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:bee64ef16022:91ef263089cc", "words": "ca4140a6cc", "content": "fa7eeec41a", "at": 3}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "ce2d9e3c1c4e@505a5f9daa98", "words": "dbdcbc7e3f", "content": "0aa93c83ff", "at": 5}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:c07fdacfc970:24ca930bbf04", "words": "ace0de56f6", "content": "cc106470c2", "at": 10}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:8498510d2612:6fed4f7c3ebb", "words": "800b7ff51f", "content": "d78bb9e36b", "at": 13}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:841f4a7cc872:e50426d9585d", "words": "1538fff873", "content": "88351d0263", "at": 19}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:9b0654913fef:002edf883b50", "words": "4d39098c7e", "content": "0566a8a1d5", "at": 25}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:084986475cc3:70d388712f66", "words": "038b8cda5e", "content": "6b2b302837", "at": 28}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4f55d5271194:c58521492bc9", "words": "4dea5ee823", "content": "30ced25aab", "at": 31}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:61de7aa15563:d91d6b4173e0", "words": "9220bf5808", "content": "5dd87a9c72", "at": 32}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:02f90a08fa18:4b91d49cac39", "words": "31c1143b9e", "content": "8511a3bbd8", "at": 34}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:cc2d9705a2f5:88d30c2c410f", "words": "5dced5ede4", "content": "98f4eb15f0", "at": 41}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:a91d2ca69290:733cd47be3c9", "words": "4779f0b376", "content": "f5fd17a0f4", "at": 42}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:ba1b55353456:ad17bb11a956", "words": "e00ebee3ae", "content": "05c3dfc4f6", "at": 44}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:8766460a4d8e:505a5f9daa98", "words": "d84415a446", "content": "055a25fd3e", "at": 47}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "ce8bb1333db4@733cd47be3c9", "words": "c9917b2c73", "content": "d6f601fe44", "at": 50}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:24a52a5a67c3:575bcb78bf32", "words": "6b2e53db64", "content": "18017bb9dd", "at": 51}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:c3693aef8bb6:c90a15e67017", "words": "1f86959186", "content": "f72b493a86", "at": 55}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "2948688bbef2@55e56ad28534", "words": "713177f998", "content": "919c5a44f5", "at": 61}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "cdf2dc35c519@26e0279530f2", "words": "f86adafa4a", "content": "2b5de02f43", "at": 64}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "d1c5880093fd@575bcb78bf32", "words": "b20a594948", "content": "a58d6e3edb", "at": 77}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "0a8e5f7cee04@e121fa8e6ed5", "words": "dc78724886", "content": "e0a453c6f2", "at": 91}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "3973b6da10c6@24ca930bbf04", "words": "000bc2dec3", "content": "53f6846d58", "at": 92}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "c82a3a09ce57@3a23749f4ff8", "words": "a42b9d8bf4", "content": "8f9ef8362e", "at": 93}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "0678a5903d16@e839dfce4b53", "words": "63192ad1a6", "content": "7c00042193", "at": 94}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "5f00f1c3eeb4@6a8f6a169ffc", "words": "e292b29fbf", "content": "a0360b8e71", "at": 95}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "c637b3fde436@1183f4c96cde", "words": "3d5bf63dda", "content": "1b02cd4b77", "at": 128}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "dbf36019cc39@e92a4956b314", "words": "2f5938eefa", "content": "3acf863121", "at": 132}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:c1de2e7064b3:69d7dd504591", "words": "4fb7d5dded", "content": "136b0ab968", "at": 133}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:b182963b7cd4:0a2f1ea5e290", "words": "3fefa27656", "content": "6da384f52a", "at": 134}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:257c1ecedd8f:4b91d49cac39", "words": "2de5abb40a", "content": "ead9a22efd", "at": 135}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:310766fed6ce:b22fed2e873a", "words": "dd7a087b7d", "content": "efa94a5ae9", "at": 136}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:f50b8860a19f:24ca930bbf04", "words": "9427fa8b87", "content": "24b23fd27c", "at": 137}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:b2bb3736e924:2c66e9490fde", "words": "3d27309b72", "content": "245ca71521", "at": 138}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:ef7701fd9243:e839dfce4b53", "words": "165393e099", "content": "48cf401104", "at": 139}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:26272d51bd9c:63bbd564566a", "words": "6b2ead300b", "content": "4133a53841", "at": 140}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:8555711c2b78:84eacf80b8c4", "words": "7741dea402", "content": "c3a043273b", "at": 141}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1db2e4a58b80:55e56ad28534", "words": "10000fff14", "content": "83af2c5c66", "at": 142}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:d04dc7faf66d:b6580e3e247e", "words": "23b330b949", "content": "bff976fc0f", "at": 143}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4a8870f715b9:e84afe1f9ba6", "words": "d6df422233", "content": "d58c13dda7", "at": 144}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:e616dc36f8f2:e121fa8e6ed5", "words": "ee27bf5529", "content": "dcf9e762fe", "at": 145}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:ef1e8c9f2739:e121fa8e6ed5", "words": "6f88e9945f", "content": "1cafdb71a9", "at": 146}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:9c3c0f1103c0:b6580e3e247e", "words": "e0c752e766", "content": "2d59d35c83", "at": 4}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4e4eccd512f7:c58521492bc9", "words": "a0bb091843", "content": "033b7b5c34", "at": 70}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:986ec94ec43c:3315b4e514d0", "words": "b9702506f4", "content": "790ad8b377", "at": 87}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "84d0f5894a3a@819287d1ebd9", "words": "33249276be", "content": "59481b14a3", "at": 102}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "53d787f71adf@652577f2c7c6", "words": "2d12b87342", "content": "64f3e8cfe2", "at": 103}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "f827c66c5e79@e84afe1f9ba6", "words": "93a6a53650", "content": "40a73b3df4", "at": 104}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "9c6ed61a24f1@8a77b4b1e488", "words": "2641ad56c7", "content": "94183009e4", "at": 105}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "1aa34cbac6d4@330996ae64cb", "words": "1a38990bdd", "content": "4a3b1b6e4a", "at": 106}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "a84a99c27dd0@91ef263089cc", "words": "9032361fdd", "content": "7624496678", "at": 107}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "2bae7db77d43@e0bd9a91aa1f", "words": "a475fe22e0", "content": "38815faf0d", "at": 108}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "140b69264fb2@2c66e9490fde", "words": "beda11571c", "content": "1d5a077177", "at": 109}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "8b8703b9406c@b22fed2e873a", "words": "e9d277bd08", "content": "e31799689b", "at": 110}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "5e1fc86a4223@e50426d9585d", "words": "4ed9e7111f", "content": "5948d5fc88", "at": 111}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "f5596e52075b@39ad06d9e711", "words": "388560fa61", "content": "141d41a664", "at": 112}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "90a071084534@eebb22a92d68", "words": "5061d478b3", "content": "dd35d88ab8", "at": 127}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:fdc532f6d05a:002edf883b50", "words": "d83624ba05", "content": "2e35c63f65", "at": 165}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:434a55b652d7:8a77b4b1e488", "words": "c7110141f0", "content": "53cbf8174d", "at": 166}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:de275d73d8da:a9b8a2162021", "words": "0405633349", "content": "3e62695349", "at": 167}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:37a174f28763:63bbd564566a", "words": "61b430b6df", "content": "1e4d8e760e", "at": 168}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:a0594b0d7d51:91ef263089cc", "words": "16a77019a0", "content": "3da11a575e", "at": 169}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:94226fd3152f:3a35537b854f", "words": "22d7818d58", "content": "327595e6cf", "at": 170}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:7a8f5744a3cf:9cb94380b701", "words": "b3d83c02e7", "content": "6c3c7dc4d5", "at": 171}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1f06ec842584:a740a90b3650", "words": "7d5fb8301b", "content": "b6d388030a", "at": 172}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:151fc56e1037:0a2f1ea5e290", "words": "bae9e928b7", "content": "e6a4ef3fd0", "at": 173}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4ddb6562da9c:e0bd9a91aa1f", "words": "b2d0fb63a1", "content": "74e89d1f1f", "at": 174}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:622ac602b780:002edf883b50", "words": "e921069acf", "content": "7a4ca55aae", "at": 175}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:05f8ae4b1201:55e56ad28534", "words": "84de39eaff", "content": "150de68994", "at": 176}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:3f28677fbb55:a9b8a2162021", "words": "3ca913a33d", "content": "3020496bd2", "at": 177}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:0352f527e429:0574568b7987", "words": "898441749b", "content": "c7519f9c51", "at": 178}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:f0cc25b86529:330996ae64cb", "words": "bda646a8d9", "content": "efc6800290", "at": 179}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:3a97b634a903:ad17bb11a956", "words": "a9f24d9364", "content": "2d1dd925ee", "at": 180}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:f2102905c74a:26e0279530f2", "words": "07351fab04", "content": "b854add0fa", "at": 181}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:34d58a75c921:733cd47be3c9", "words": "fba4f5bc39", "content": "7f94ab8fc4", "at": 182}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1df634f5c9e2:7f3d74b137d7", "words": "7ff5970b0c", "content": "1284594a8e", "at": 183}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:71cfa721709b:3a35537b854f", "words": "79b9586bf3", "content": "7a9fe32105", "at": 184}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:3130aa0a6645:d91d6b4173e0", "words": "105b5ce169", "content": "9b34d5a92b", "at": 185}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:13cd82d9f208:d91d6b4173e0", "words": "b00569565a", "content": "51b4f005fe", "at": 186}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:6ed2ce1457e2:ad17bb11a956", "words": "c8e3ae7d96", "content": "9bc699ee37", "at": 187}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:388cfeb587e3:b22fed2e873a", "words": "80a1a709f6", "content": "5e82be9a03", "at": 188}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:0570572d9a38:e839dfce4b53", "words": "b57d9ba981", "content": "8fd6ec0b9a", "at": 189}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:9d55d8b2b2b9:819287d1ebd9", "words": "c4e1696855", "content": "cb2f5a5954", "at": 190}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:282b163bd5bd:6500b8f90c07", "words": "9ee20e7565", "content": "4c43185bc8", "at": 191}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:c8b880cba3cc:87776c9f7799", "words": "22f489af62", "content": "5ae717a40f", "at": 192}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1f6f0154220c:652577f2c7c6", "words": "535acae1e9", "content": "d40f34390c", "at": 193}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:d014152e3664:0a2f1ea5e290", "words": "a9febb6738", "content": "ca9fbe023a", "at": 194}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1b39ffdb85af:63bbd564566a", "words": "8b352b8524", "content": "4da9c24241", "at": 22}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:e34d62c9c179:c90a15e67017", "words": "afbe17b26b", "content": "3067c6ad22", "at": 29}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:e7501579bf5f:7b47289858c0", "words": "a6f3335903", "content": "71adfcc4af", "at": 38}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:53e738bbd0db:7f3d74b137d7", "words": "16c853e122", "content": "38e4331a72", "at": 40}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:7381d056260b:28f3deef6449", "words": "09de7bbe6c", "content": "4bd7ea7411", "at": 49}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:367b21b6009f:a9b8a2162021", "words": "c779d92bbf", "content": "6316e86af1", "at": 59}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:f71f3525dd0c:c38c5a4ea1b8", "words": "e847c84da7", "content": "c60445ccc3", "at": 65}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1e87f6c98bbd:88d30c2c410f", "words": "290b793267", "content": "e4fe6aaea0", "at": 67}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4af04ffd9a34:69d7dd504591", "words": "6bf0a39ff7", "content": "e54032be9a", "at": 69}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:c42531d6aff4:97aecc82527d", "words": "bd7092c1c0", "content": "c4daa1a75b", "at": 71}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "718a610da680@84eacf80b8c4", "words": "4df15a9029", "content": "cfd1510e94", "at": 73}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:5cfd4716ca54:c521e0d9f434", "words": "5ba32b8a2f", "content": "c43460e46d", "at": 76}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "1416dc0af9b9@16f3912131b3", "words": "0e86cdf53a", "content": "d10c1a1f40", "at": 82}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:cd621d7d2be9:b22fed2e873a", "words": "40a1e7fe08", "content": "2163209344", "at": 85}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "1aef4dbaa47f@c38c5a4ea1b8", "words": "6b4c9bd90b", "content": "e60d534acf", "at": 88}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "455226fe9345@7b47289858c0", "words": "cb2ef12dc1", "content": "3730204e15", "at": 90}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "f4220ea9371f@28f3deef6449", "words": "069b0ae220", "content": "b1961ec170", "at": 96}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "ba822acf39bb@0574568b7987", "words": "9c725c7e97", "content": "c91a2fc874", "at": 97}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "a4f16c98f0ec@69d7dd504591", "words": "e8427597dd", "content": "86a68356f4", "at": 98}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "6bed410c980e@87776c9f7799", "words": "7e5db9d507", "content": "4669adf3f1", "at": 99}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "e55d8d14ded7@002edf883b50", "words": "a48078b4b6", "content": "8f65d3cfd7", "at": 100}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "56319d450d62@70d388712f66", "words": "28779db9bf", "content": "50c5510f28", "at": 101}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "1fc4d4e4c8e6@5ff25d0d43f7", "words": "7ce5c53ae9", "content": "94b861d859", "at": 130}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "e06474781d52@6bea46b20038", "words": "473a1c827f", "content": "752c12dfab", "at": 131}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:128f1ceae4b7:3a23749f4ff8", "words": "e8cea65ed6", "content": "6062ffdfb2", "at": 147}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:c67d0ccb3335:7f3d74b137d7", "words": "b41f90e764", "content": "d76ec4ce9b", "at": 148}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:318a53770d80:7b47289858c0", "words": "72bad6533d", "content": "1d7526232c", "at": 149}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:f00e1ead26ba:87776c9f7799", "words": "6fb5c55169", "content": "deb3774fea", "at": 150}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:ea0739f9a41c:e0bd9a91aa1f", "words": "27bc164f2d", "content": "1dc30cea0f", "at": 151}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:1de9460a33b7:505a5f9daa98", "words": "9937d843fc", "content": "30184e97f7", "at": 152}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:52936054b09a:747114082567", "words": "2b8a3e2916", "content": "0f6ff60611", "at": 153}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:20dabbedc750:7b47289858c0", "words": "8cde811250", "content": "885df51eed", "at": 154}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:698d3e53a368:87776c9f7799", "words": "a849ca2380", "content": "e3ff9599da", "at": 155}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4496c6b15c36:16f3912131b3", "words": "05fde0ccc2", "content": "ac791b5c9d", "at": 156}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:4c57b397a272:70d388712f66", "words": "27d046195e", "content": "38f07c6a8f", "at": 157}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:2e38eec0e39d:d91d6b4173e0", "words": "08225a5194", "content": "598db9b17d", "at": 158}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:75e0197fdbb7:0a2f1ea5e290", "words": "0409948efa", "content": "51290da5d5", "at": 159}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:78dfea1e0ee1:e50426d9585d", "words": "420ba9ef5a", "content": "08b9427b84", "at": 160}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:577c424008f9:e839dfce4b53", "words": "4106ffb5bf", "content": "3d7e98a754", "at": 161}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:35eb72d60905:2c66e9490fde", "words": "def9bb6422", "content": "8fafd984b5", "at": 162}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:e9ba695d56a7:505a5f9daa98", "words": "6d5670f54b", "content": "f483027d7c", "at": 163}
# nluaug: {"corpus": "nlu", "language": "de", "source_id": "NAME:7780e1bd2d5d:330996ae64cb", "words": "89b88f23d4", "content": "d475204c50", "at": 164}
